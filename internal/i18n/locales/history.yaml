# The home page, runs, repairs and alerts.
"%d attempts":
  en: ["%d attempt", "%d attempts"]
  ru: ["%d попытка", "%d попытки", "%d попыток"]
  pt: ["%d tentativa", "%d tentativas"]
"%d more things need attention.":
  en: ["%d more thing needs attention.", "%d more things need attention."]
  ru: ["Внимания требует ещё %d проблема.", "Внимания требуют ещё %d проблемы.", "Внимания требуют ещё %d проблем."]
  pt: ["Mais %d problema precisa de atenção.", "Mais %d problemas precisam de atenção."]
"%d ms": {ru: "%d мс", pt: "%d ms"}
"%d runs":
  en: ["%d run", "%d runs"]
  ru: ["%d запуск", "%d запуска", "%d запусков"]
  pt: ["%d execução", "%d execuções"]
"%d runs are queued again.":
  en: ["%d run is queued again.", "%d runs are queued again."]
  ru: ["%d запуск снова в очереди.", "%d запуска снова в очереди.", "%d запусков снова в очереди."]
  pt: ["%d execução voltou para a fila.", "%d execuções voltaram para a fila."]
"%d runs were discarded.":
  en: ["%d run was discarded.", "%d runs were discarded."]
  ru: ["Отброшен %d запуск.", "Отброшено %d запуска.", "Отброшено %d запусков."]
  pt: ["%d execução foi descartada.", "%d execuções foram descartadas."]
"%q is needed, since several steps are unknown.": {ru: "Нужно указать %q: исход неизвестен у нескольких шагов.", pt: "%q é necessário, pois várias etapas têm resultado incerto."}
"%q must be a chat's number, or the @name of a public channel.": {ru: "В поле %q нужен номер чата или @имя публичного канала.", pt: "%q deve ser o número de um chat ou o @nome de um canal público."}
"%q must be one of this workspace's Telegram connections.": {ru: "В поле %q нужно одно из подключений Telegram этого пространства.", pt: "%q deve ser uma das conexões do Telegram deste espaço."}
"%q must look like name@example.com.": {ru: "Поле %q должно выглядеть как name@example.com.", pt: "%q deve ter a forma nome@example.com."}
"A bundle is a ready-made flow. Look for a service that you use, or a job to be done.": {ru: "Шаблон — это готовая связка. Найдите сервис, которым пользуетесь, или нужную задачу.", pt: "Um modelo é um fluxo pronto. Procure um serviço que você usa ou uma tarefa a fazer."}
"A later step uses this one's result. If it arrived, copy what you can from the service; the rest stays empty.": {ru: "Результат этого шага нужен следующему. Если всё дошло, перенесите из сервиса то, что найдёте; остальное будет пустым.", pt: "Uma etapa seguinte usa o resultado desta. Se chegou, copie do serviço o que encontrar; o resto fica vazio."}
"A service or a job": {ru: "Сервис или задача", pt: "Um serviço ou uma tarefa"}
"A step's outcome is unknown, so a replay might repeat it; settle that step instead.": {ru: "Исход одного из шагов неизвестен, и повтор может его задвоить. Укажите, дошёл ли этот шаг.", pt: "O resultado de uma etapa é incerto e reexecutar pode duplicá-la; informe se ela chegou."}
"A test alert was sent.": {ru: "Тестовое оповещение отправлено.", pt: "Um alerta de teste foi enviado."}
"About ten minutes to your first delivered lead": {ru: "Около десяти минут до первой доставленной заявки", pt: "Cerca de dez minutos até o primeiro lead entregue"}
"Add a channel": {ru: "Добавить канал", pt: "Adicionar um canal"}
"Added. Send a test to be sure that it arrives.": {ru: "Добавлено. Отправьте тест, чтобы убедиться, что он доходит.", pt: "Adicionado. Envie um teste para confirmar que chega."}
"Address for alerts": {ru: "Адрес для оповещений", pt: "Endereço para os alertas"}
"Affected flows": {ru: "Затронутые связки", pt: "Fluxos afetados"}
"Affected flows: %s": {ru: "Затронутые связки: %s", pt: "Fluxos afetados: %s"}
"Alerts already go there.": {ru: "Оповещения уже приходят туда.", pt: "Os alertas já vão para lá."}
"Alerts can go to at most %d places.": {ru: "Каналов оповещений может быть не больше %d.", pt: "Os alertas podem ir para no máximo %d destinos."}
"Alerts come from a Telegram bot of your own. Your flows can use the same one.": {ru: "Оповещения присылает ваш собственный бот в Telegram. Его же могут использовать связки.", pt: "Os alertas vêm de um bot seu no Telegram. Seus fluxos podem usar o mesmo."}
"Alerts no longer go there.": {ru: "Оповещения больше не приходят туда.", pt: "Os alertas não vão mais para lá."}
"All runs": {ru: "Все запуски", pt: "Todas as execuções"}
"An alert names the flow or connection and links here. It never holds a customer's data.": {ru: "В оповещении — название связки или подключения и ссылка сюда. Данных клиентов в нём нет.", pt: "Um alerta cita o fluxo ou a conexão e traz um link para cá. Nunca contém dados de clientes."}
"An earlier attempt may have acted, and the service would no longer recognize a repeat of it.": {ru: "Прежняя попытка могла сработать, а её повтор сервис уже не распознает.", pt: "Uma tentativa anterior pode ter surtido efeito, e o serviço já não reconheceria a repetição."}
"Any connection": {ru: "Любое подключение", pt: "Qualquer conexão"}
"Any flow": {ru: "Любая связка", pt: "Qualquer fluxo"}
"Any moment": {ru: "Вот-вот", pt: "A qualquer momento"}
"Any status": {ru: "Любой статус", pt: "Qualquer status"}
"Bot that sends them": {ru: "Бот-отправитель", pt: "Bot que os envia"}
"By e-mail": {ru: "По почте", pt: "Por e-mail"}
"Cancel": {ru: "Отмена", pt: "Cancelar"}
"Change the limit": {ru: "Изменить лимит", pt: "Alterar o limite"}
"Chat for alerts": {ru: "Чат для оповещений", pt: "Chat para os alertas"}
"Choose a status first. Failed, held, filtered and skipped runs can be replayed together; failed, held and unknown ones can be discarded; unknown ones can also be sent again or marked as delivered.": {ru: "Сначала выберите статус. Повторить разом можно запуски с ошибкой, отложенные, отфильтрованные и пропущенные; отбросить — с ошибкой, отложенные и с неизвестным исходом; последние можно также отправить снова или отметить доставленными.", pt: "Escolha um status primeiro. É possível reexecutar em lote as execuções com falha, retidas, filtradas e ignoradas; e descartar as com falha, retidas e incertas; as incertas também podem ser reenviadas ou marcadas como entregues."}
"Choose where alerts go": {ru: "Выберите, куда слать оповещения", pt: "Escolha para onde vão os alertas"}
"Connect a bot": {ru: "Подключить бота", pt: "Conectar um bot"}
"Connect a bot first": {ru: "Сначала подключите бота", pt: "Conecte um bot primeiro"}
"Connect another bot": {ru: "Подключить другого бота", pt: "Conectar outro bot"}
"Current mapping": {ru: "Текущие настройки полей", pt: "Mapeamento atual"}
"Discard": {ru: "Отбросить", pt: "Descartar"}
"Discard %d runs?":
  en: ["Discard %d run?", "Discard %d runs?"]
  ru: ["Отбросить %d запуск?", "Отбросить %d запуска?", "Отбросить %d запусков?"]
  pt: ["Descartar %d execução?", "Descartar %d execuções?"]
"Discard all…": {ru: "Отбросить все…", pt: "Descartar todas…"}
"Discard this run?": {ru: "Отбросить этот запуск?", pt: "Descartar esta execução?"}
"Discarded runs in bulk: %d.": {ru: "Отброшено запусков разом: %d.", pt: "Descartou execuções em lote: %d."}
"Discarded the unfinished steps of run %s.": {ru: "Отброшены незавершённые шаги запуска %s.", pt: "Descartou as etapas não concluídas da execução %s."}
"Discard…": {ru: "Отбросить…", pt: "Descartar…"}
"E-mail is not set up": {ru: "Почта не настроена", pt: "O e-mail não está configurado"}
"Each event that reaches a flow will appear here, with what became of it.": {ru: "Здесь появится каждое событие, пришедшее в связку, и что с ним стало.", pt: "Cada evento que chegar a um fluxo aparecerá aqui, com o que aconteceu com ele."}
"Earlier alerts": {ru: "Более ранние оповещения", pt: "Alertas anteriores"}
"Earlier runs": {ru: "Более ранние запуски", pt: "Execuções anteriores"}
"Edit this step": {ru: "Изменить этот шаг", pt: "Editar esta etapa"}
"Every event that arrived, and what became of it.": {ru: "Все пришедшие события и что с ними стало.", pt: "Cada evento que chegou e o que aconteceu com ele."}
"Filter by connection": {ru: "Фильтр по подключению", pt: "Filtrar por conexão"}
"Filter by flow": {ru: "Фильтр по связке", pt: "Filtrar por fluxo"}
"Filter by status": {ru: "Фильтр по статусу", pt: "Filtrar por status"}
"Find": {ru: "Найти", pt: "Buscar"}
"Find a bundle": {ru: "Найти шаблон", pt: "Buscar um modelo"}
"First steps": {ru: "Первые шаги", pt: "Primeiros passos"}
"Gave up a step of run %s.": {ru: "Отброшен шаг запуска %s.", pt: "Desistiu de uma etapa da execução %s."}
"Go to the flows": {ru: "Перейти к связкам", pt: "Ir para os fluxos"}
"If a connection breaks or a run fails, it will be listed here.": {ru: "Если подключение сломается или запуск завершится ошибкой, это появится здесь.", pt: "Se uma conexão parar ou uma execução falhar, isso aparecerá aqui."}
"In 14 days": {ru: "За 14 дней", pt: "Em 14 dias"}
"It arrived": {ru: "Дошло", pt: "Chegou"}
"It has no failed, held or pending step to replay.": {ru: "Повторять нечего: нет шагов с ошибкой, отложенных или в очереди.", pt: "Não há etapa com falha, retida ou na fila para reexecutar."}
"It has no such step of unknown outcome.": {ru: "Такого шага с неизвестным исходом нет.", pt: "Não há essa etapa com resultado incerto."}
"Kind of channel": {ru: "Вид канала", pt: "Tipo de canal"}
"Left out: %s": {ru: "Пропущено: %s", pt: "Ficou de fora: %s"}
"Live, newest first": {ru: "Обновляется само, новые сверху", pt: "Ao vivo, mais recentes primeiro"}
"Marked a step of run %s as delivered.": {ru: "Шаг запуска %s отмечен как доставленный.", pt: "Marcou uma etapa da execução %s como entregue."}
"Needs your attention": {ru: "Требует внимания", pt: "Precisa da sua atenção"}
"Newest runs": {ru: "Новые запуски", pt: "Execuções mais recentes"}
"Next attempt": {ru: "Следующая попытка", pt: "Próxima tentativa"}
"No failed runs of “%s” remain.": {ru: "У связки «%s» не осталось запусков с ошибкой.", pt: "Não restam execuções de “%s” com falha."}
"No runs match": {ru: "Таких запусков нет", pt: "Nenhuma execução encontrada"}
"No runs of “%s” are held any more.": {ru: "У связки «%s» больше нет отложенных запусков.", pt: "Não há mais execuções de “%s” retidas."}
"No runs of “%s” are in doubt any more.": {ru: "У связки «%s» больше нет запусков с неизвестным исходом.", pt: "Não há mais execuções de “%s” com resultado incerto."}
"No runs yet": {ru: "Запусков пока нет", pt: "Ainda não há execuções"}
"No step was run": {ru: "Ни один шаг не выполнялся", pt: "Nenhuma etapa foi executada"}
"No": {ru: "Нет", pt: "Não"}
"Nothing has gone wrong": {ru: "Сбоев не было", pt: "Nada deu errado"}
"Nothing is lost: Patchbay keeps trying, and will deliver what is waiting by itself.": {ru: "Ничего не потеряно: Patchbay продолжает попытки и сам доставит всё, что ждёт.", pt: "Nada se perde: o Patchbay continua tentando e entregará sozinho o que está esperando."}
"Nothing needs your attention.": {ru: "Ничто не требует вашего внимания.", pt: "Nada precisa da sua atenção."}
"One of its steps leads back to its own trigger. Point that step elsewhere. A replay runs this event once.": {ru: "Один из шагов связки ведёт к её же триггеру. Направьте этот шаг в другое место. Повтор обработает это событие один раз.", pt: "Uma das etapas leva de volta ao gatilho do próprio fluxo. Aponte essa etapa para outro lugar. Reexecutar processa este evento uma vez."}
"Ongoing": {ru: "Продолжается", pt: "Em andamento"}
"Only unfinished steps run again, on the original event. Nothing that was delivered is repeated.": {ru: "Заново выполнятся только незавершённые шаги, с исходным событием. Доставленное не повторится.", pt: "Só as etapas não concluídas rodam de novo, com o evento original. Nada que foi entregue se repete."}
"Open the connection": {ru: "Открыть подключение", pt: "Abrir a conexão"}
"Or another chat's id": {ru: "Или номер другого чата", pt: "Ou o id de outro chat"}
"Original mapping": {ru: "Исходные настройки полей", pt: "Mapeamento original"}
"Pages of runs": {ru: "Страницы запусков", pt: "Páginas de execuções"}
"Parts delivered: %d of %d.": {ru: "Доставлено частей: %d из %d.", pt: "Partes entregues: %d de %d."}
"Patchbay stopped in the middle of the call, so the service may have acted on it.": {ru: "Patchbay остановился посреди запроса, поэтому сервис мог его выполнить.", pt: "O Patchbay parou no meio da chamada, então o serviço pode tê-la executado."}
"Patchbay will try again by itself: %s.": {ru: "Patchbay сам попробует снова: %s.", pt: "O Patchbay tentará de novo sozinho: %s."}
"Patchbay: a test alert": {ru: "Patchbay: тестовое оповещение", pt: "Patchbay: alerta de teste"}
"Phone, e-mail, name or any other value": {ru: "Телефон, почта, имя и прочее", pt: "Telefone, e-mail, nome ou outro valor"}
"Pick a bundle": {ru: "Выберите шаблон", pt: "Escolha um modelo"}
"Provider": {ru: "Сервис", pt: "Provedor"}
"Recent runs": {ru: "Последние запуски", pt: "Execuções recentes"}
"Refresh the chats": {ru: "Обновить чаты", pt: "Atualizar os chats"}
"Release": {ru: "Возобновить", pt: "Liberar"}
"Release %d runs?":
  en: ["Release %d run?", "Release %d runs?"]
  ru: ["Возобновить %d запуск?", "Возобновить %d запуска?", "Возобновить %d запусков?"]
  pt: ["Liberar %d execução?", "Liberar %d execuções?"]
"Release all…": {ru: "Возобновить все…", pt: "Liberar todas…"}
"Release now": {ru: "Возобновить сейчас", pt: "Liberar agora"}
"Replay": {ru: "Повторить", pt: "Reexecutar"}
"Replay %d runs?":
  en: ["Replay %d run?", "Replay %d runs?"]
  ru: ["Повторить %d запуск?", "Повторить %d запуска?", "Повторить %d запусков?"]
  pt: ["Reexecutar %d execução?", "Reexecutar %d execuções?"]
"Replay all…": {ru: "Повторить все…", pt: "Reexecutar todas…"}
"Replay the failed…": {ru: "Повторить неудавшиеся…", pt: "Reexecutar as que falharam…"}
"Replay this run?": {ru: "Повторить этот запуск?", pt: "Reexecutar esta execução?"}
"Replayed run %s with its original mapping.": {ru: "Запуск %s повторён с исходными настройками полей.", pt: "Reexecutou a execução %s com o mapeamento original."}
"Replayed run %s with the current mapping.": {ru: "Запуск %s повторён с текущими настройками полей.", pt: "Reexecutou a execução %s com o mapeamento atual."}
"Replayed runs in bulk with the current mapping: %d.": {ru: "Повторено запусков с текущими настройками полей: %d.", pt: "Reexecutou execuções em lote com o mapeamento atual: %d."}
"Replayed runs in bulk with their original mapping: %d.": {ru: "Повторено запусков с исходными настройками полей: %d.", pt: "Reexecutou execuções em lote com o mapeamento original: %d."}
"Replay…": {ru: "Повторить…", pt: "Reexecutar…"}
"Resolved": {ru: "Решено", pt: "Resolvido"}
"Review the runs": {ru: "Разобрать запуски", pt: "Revisar as execuções"}
"Run %s": {ru: "Запуск %s", pt: "Execução %s"}
"Runs by day": {ru: "Запуски по дням", pt: "Execuções por dia"}
"Runs of “%s” are held, and wait for you.": {ru: "Запуски связки «%s» отложены и ждут вашего решения.", pt: "Execuções de “%s” estão retidas e aguardam você."}
"Runs of “%s” have failed.": {ru: "Запуски связки «%s» завершились ошибкой.", pt: "Execuções de “%s” falharam."}
"Runs of “%s” may or may not have been delivered.": {ru: "Неизвестно, доставлены ли запуски связки «%s».", pt: "Não se sabe se execuções de “%s” foram entregues."}
"Runs today": {ru: "Запусков сегодня", pt: "Execuções hoje"}
"Search runs": {ru: "Поиск по запускам", pt: "Buscar execuções"}
"See what is waiting": {ru: "Что ждёт отправки", pt: "Ver o que está esperando"}
"See what to do": {ru: "Что делать", pt: "Ver o que fazer"}
"Send a test": {ru: "Отправить тест", pt: "Enviar um teste"}
"Send alerts here": {ru: "Слать оповещения сюда", pt: "Enviar os alertas para cá"}
"Send it again": {ru: "Отправить ещё раз", pt: "Enviar de novo"}
"Sent a step of run %s again.": {ru: "Шаг запуска %s отправлен ещё раз.", pt: "Enviou de novo uma etapa da execução %s."}
"Set up alerts": {ru: "Настроить оповещения", pt: "Configurar alertas"}
"Since": {ru: "Началось", pt: "Desde"}
"Someone chose not to deliver this.": {ru: "Это решили не доставлять.", pt: "Alguém decidiu não entregar isto."}
"Started sending alerts to %s.": {ru: "Добавлен канал оповещений %s.", pt: "Passou a enviar alertas para %s."}
"Started. It carries on even if you close this page.": {ru: "Начато. Работа продолжится, даже если закрыть страницу.", pt: "Iniciado. Continua mesmo que você feche esta página."}
"Stop sending": {ru: "Больше не слать", pt: "Parar de enviar"}
"Stop sending alerts to %s": {ru: "Больше не слать оповещения: %s", pt: "Parar de enviar alertas para %s"}
"Stopped sending alerts to %s.": {ru: "Удалён канал оповещений %s.", pt: "Parou de enviar alertas para %s."}
"Test|not real money": {ru: "Тест", pt: "Teste"}
"The connection has reached its daily limit of %d. If these runs are genuine, release them or raise the limit.": {ru: "Подключение достигло дневного лимита: %d. Если эти запуски настоящие, возобновите их или поднимите лимит.", pt: "A conexão atingiu o limite diário de %d. Se estas execuções forem legítimas, libere-as ou aumente o limite."}
"The connection “%s” is not working.": {ru: "Подключение «%s» не работает.", pt: "A conexão “%s” não está funcionando."}
"The connection “%s” needs reconnecting.": {ru: "Подключение «%s» нужно переподключить.", pt: "A conexão “%s” precisa ser reconectada."}
"The connection “%s” works again.": {ru: "Подключение «%s» снова работает.", pt: "A conexão “%s” voltou a funcionar."}
"The event": {ru: "Событие", pt: "O evento"}
"The event did not pass the filter.": {ru: "Событие не прошло фильтр.", pt: "O evento não passou pelo filtro."}
"The event is kept. If it should have gone through, change the flow and replay this run.": {ru: "Событие сохранено. Если оно должно было пройти, измените связку и повторите запуск.", pt: "O evento está guardado. Se deveria ter passado, altere o fluxo e reexecute."}
"The field at fault: %s": {ru: "Ошибка в поле: %s", pt: "Campo com problema: %s"}
"The flow as it is now, with your corrections.": {ru: "Связка как сейчас, с вашими исправлениями.", pt: "O fluxo como está agora, com as suas correções."}
"The flow as it was when the event arrived.": {ru: "Связка, какой она была, когда пришло событие.", pt: "O fluxo como era quando o evento chegou."}
"The flow no longer has this step.": {ru: "В связке больше нет этого шага.", pt: "O fluxo não tem mais esta etapa."}
"The flow was switched off.": {ru: "Связка была выключена.", pt: "O fluxo estava desligado."}
"The latest message did not go.": {ru: "Последнее сообщение не ушло.", pt: "A última mensagem não foi enviada."}
"The mail server did not take the message. Check the address, and the server's mail settings.": {ru: "Почтовый сервер не принял письмо. Проверьте адрес и почтовые настройки сервера.", pt: "O servidor de e-mail não aceitou a mensagem. Confira o endereço e as configurações de e-mail do servidor."}
"The run is queued again.": {ru: "Запуск снова в очереди.", pt: "A execução voltou para a fila."}
"The run will go no further.": {ru: "Запуск остановлен.", pt: "A execução não vai continuar."}
"The service gave no clear answer, so this may or may not have arrived. Check there, then say which.": {ru: "Сервис не дал ясного ответа, поэтому неизвестно, дошло ли это. Проверьте в нём и отметьте здесь.", pt: "O serviço não deu uma resposta clara, então isto pode ter chegado ou não. Confira lá e informe aqui."}
"The service gave no clear answer. Check whether they arrived, then tell Patchbay.": {ru: "Сервис не дал ясного ответа. Проверьте, дошли ли они, и отметьте это в Patchbay.", pt: "O serviço não deu uma resposta clara. Confira se chegaram e informe ao Patchbay."}
"The service is being called right now.": {ru: "Запрос к сервису выполняется прямо сейчас.", pt: "O serviço está sendo chamado agora."}
"The service no longer accepts its credentials. Events are kept, and will be delivered once you reconnect.": {ru: "Сервис больше не принимает его данные для входа. События сохраняются и будут доставлены после переподключения.", pt: "O serviço não aceita mais as credenciais. Os eventos ficam guardados e serão entregues quando você reconectar."}
"The step is settled.": {ru: "Решение по шагу принято.", pt: "A etapa foi resolvida."}
"The step uses the result of one that gave none.": {ru: "Шагу нужен результат другого шага, а тот его не дал.", pt: "A etapa usa o resultado de outra que não deu nenhum."}
"The step's condition did not hold.": {ru: "Условие шага не выполнилось.", pt: "A condição da etapa não foi atendida."}
"The test alert was not sent.": {ru: "Тестовое оповещение не отправлено.", pt: "O alerta de teste não foi enviado."}
"Their events are kept. Correct the cause, then replay them.": {ru: "Их события сохранены. Устраните причину и повторите их.", pt: "Os eventos estão guardados. Corrija a causa e reexecute-as."}
"Their unfinished steps on this connection will never be delivered. Their other steps are not touched.": {ru: "Их незавершённые шаги в этом подключении никогда не будут доставлены. Остальные шаги не изменятся.", pt: "As etapas não concluídas nesta conexão nunca serão entregues. As outras etapas não mudam."}
"They have failed for days, or are over a daily limit. Their events are kept: release them, or discard them.": {ru: "Они не проходят уже несколько дней или превысили дневной лимит. События сохранены: возобновите запуски или отбросьте их.", pt: "Elas falham há dias ou passaram de um limite diário. Os eventos estão guardados: libere-as ou descarte-as."}
"This event arrived %d more times. The repeats were dropped.":
  en: ["This event arrived %d more time. The repeat was dropped.", "This event arrived %d more times. The repeats were dropped."]
  ru: ["Это событие пришло ещё %d раз. Повторы отброшены.", "Это событие пришло ещё %d раза. Повторы отброшены.", "Это событие пришло ещё %d раз. Повторы отброшены."]
  pt: ["Este evento chegou mais %d vez. A repetição foi descartada.", "Este evento chegou mais %d vezes. As repetições foram descartadas."]
"This flow caused the event itself, so running it could go on for ever.": {ru: "Это событие вызвала сама связка, поэтому её запуски могли бы не прекратиться.", pt: "O próprio fluxo causou este evento, então executá-lo poderia não ter fim."}
"This is a test. Alerts about the workspace “%s” will arrive here.": {ru: "Это тест. Оповещения о пространстве «%s» будут приходить сюда.", pt: "Isto é um teste. Os alertas do espaço “%s” chegarão aqui."}
"This server cannot send e-mail until its operator sets PATCHBAY_SMTP_URL.": {ru: "Сервер не может отправлять почту, пока администратор не задаст PATCHBAY_SMTP_URL.", pt: "Este servidor só poderá enviar e-mail quando o administrador definir PATCHBAY_SMTP_URL."}
"This step failed, and will not be tried again by itself. Correct the cause, then replay the run.": {ru: "Шаг завершился ошибкой и сам не повторится. Устраните причину и повторите запуск.", pt: "Esta etapa falhou e não será tentada de novo sozinha. Corrija a causa e reexecute."}
"This step is done.": {ru: "Шаг выполнен.", pt: "Esta etapa foi concluída."}
"This step is kept until its connection works again, or until you release it.": {ru: "Шаг ждёт, пока подключение заработает или пока вы его не возобновите.", pt: "Esta etapa fica guardada até a conexão voltar a funcionar ou até você liberá-la."}
"This step is waiting for its turn.": {ru: "Шаг ждёт своей очереди.", pt: "Esta etapa está esperando a sua vez."}
"This step waits for you. A new day will not send it.": {ru: "Этот шаг ждёт вашего решения. С началом нового дня он сам не отправится.", pt: "Esta etapa espera por você. Ela não será enviada sozinha no dia seguinte."}
"This step was left out.": {ru: "Шаг пропущен.", pt: "Esta etapa foi ignorada."}
"Tilda, Telegram, leads…": {ru: "Tilda, Telegram, заявки…", pt: "Tilda, Telegram, leads…"}
"To repair": {ru: "Нужно исправить", pt: "A corrigir"}
"To see a chat below, write to the bot or add it to the group, then refresh.": {ru: "Чтобы чат появился ниже, напишите боту или добавьте его в группу и обновите список.", pt: "Para ver um chat abaixo, escreva ao bot ou adicione-o ao grupo e atualize."}
"Trace id, for the server's log:": {ru: "Идентификатор для журнала сервера:", pt: "Id de rastreio, para o log do servidor:"}
"Try fewer filters, the start of a name, or the last four digits of a phone.": {ru: "Уберите часть фильтров или введите начало имени либо последние четыре цифры телефона.", pt: "Tente menos filtros, o começo de um nome ou os quatro últimos dígitos de um telefone."}
"Unfinished steps will never be delivered. This cannot be undone, but the history is kept.": {ru: "Незавершённые шаги никогда не будут доставлены. Отменить это нельзя, но история сохранится.", pt: "As etapas não concluídas nunca serão entregues. Não é possível desfazer, mas o histórico é mantido."}
"Until a channel is added, alerts appear only on these pages.": {ru: "Пока канал не добавлен, оповещения видны только на этих страницах.", pt: "Enquanto não houver um canal, os alertas aparecem só nestas páginas."}
"Until a channel is added, alerts are mailed to the workspace's owners.": {ru: "Пока канал не добавлен, оповещения уходят на почту владельцам пространства.", pt: "Enquanto não houver um canal, os alertas vão por e-mail aos proprietários do espaço."}
"What came back": {ru: "Что вернулось", pt: "O que voltou"}
"What has happened": {ru: "Что происходило", pt: "O que aconteceu"}
"What was sent": {ru: "Что отправлено", pt: "O que foi enviado"}
"Where alerts go": {ru: "Куда приходят оповещения", pt: "Para onde vão os alertas"}
"Which version of the flow?": {ru: "Какую версию связки взять?", pt: "Qual versão do fluxo?"}
"Working through the runs: %d of %d.": {ru: "Обрабатываем запуски: %d из %d.", pt: "Processando as execuções: %d de %d."}
"Workspace: %s": {ru: "Пространство: %s", pt: "Espaço: %s"}
"Yes": {ru: "Да", pt: "Sim"}
"You get one message when something breaks, and one when it recovers.": {ru: "Одно сообщение, когда что-то ломается, и одно, когда всё снова работает.", pt: "Você recebe uma mensagem quando algo para e outra quando volta."}
"a check on the previous attempt": {ru: "проверка предыдущей попытки", pt: "verificação da tentativa anterior"}
"to repair: %d": {ru: "нужно исправить: %d", pt: "a corrigir: %d"}
