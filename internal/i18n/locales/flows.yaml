# The catalogue, flows and their wizard.
"%q is not valid JSON; check the commas, and put quotes around each {{ }}.": {ru: "Поле %q — не JSON; проверьте запятые и возьмите каждую вставку {{ }} в кавычки.", pt: "%q não é um JSON válido; confira as vírgulas e ponha cada {{ }} entre aspas."}
"%q names the step %q, which the bundle does not have.": {ru: "В поле %q указан шаг %q, которого нет в шаблоне.", pt: "%q cita a etapa %q, que o modelo não tem."}
"%q needs one of the choices in the list.": {ru: "В поле %q выберите вариант из списка.", pt: "%q precisa de uma das opções da lista."}
"A bundle is a ready-made flow, such as a website form that goes to your chat.": {ru: "Шаблон — это готовая связка: например, форма с сайта, которая приходит в ваш чат.", pt: "Um modelo é um fluxo pronto, como um formulário do site que chega ao seu chat."}
"A draft, saved as you type. You can leave and come back.": {ru: "Черновик сохраняется по мере ввода. Можно уйти и вернуться позже.", pt: "Um rascunho, salvo enquanto você digita. Você pode sair e voltar depois."}
"A flow needs at least one step; add another before removing this one.": {ru: "В связке нужен хотя бы один шаг; добавьте другой, прежде чем убирать этот.", pt: "Um fluxo precisa de ao menos uma etapa; adicione outra antes de remover esta."}
"A former user": {ru: "Бывший пользователь", pt: "Um ex-usuário"}
"A preview sends nothing.": {ru: "Предпросмотр ничего не отправляет.", pt: "A prévia não envia nada."}
"A service or a job, such as Telegram or orders": {ru: "Сервис или задача, например Telegram или заказы", pt: "Um serviço ou uma tarefa, como Telegram ou pedidos"}
"Action|of a service": {ru: "Действие", pt: "Ação"}
"Add a connection to %s": {ru: "Добавить подключение к %s", pt: "Adicionar uma conexão com %s"}
"Add a step": {ru: "Добавить шаг", pt: "Adicionar uma etapa"}
"Add the step": {ru: "Добавить этот шаг", pt: "Adicionar a etapa"}
"Added the step %q.": {ru: "Добавлен шаг %q.", pt: "Etapa %q adicionada."}
"Advanced: write an expression": {ru: "Для опытных: написать выражение", pt: "Avançado: escrever uma expressão"}
"All of these rules hold": {ru: "Выполняются все правила", pt: "Todas estas regras valem"}
"Already connected": {ru: "Уже подключено", pt: "Já conectado"}
"Also check a key or a signature": {ru: "Также проверять ключ или подпись", pt: "Verificar também uma chave ou assinatura"}
"An event has arrived. Its fields are ready to use.": {ru: "Событие пришло. Его поля можно использовать.", pt: "Um evento chegou. Seus campos estão prontos para uso."}
"An expression replaces the rules. Clear it to use rules again.": {ru: "Выражение заменяет правила. Очистите его, чтобы вернуться к ним.", pt: "Uma expressão substitui as regras. Apague-a para voltar a usá-las."}
"Another flow is named %q; choose a different name.": {ru: "Связка %q уже есть; выберите другое название.", pt: "Outro fluxo já se chama %q; escolha outro nome."}
"Another key": {ru: "Другой ключ", pt: "Outra chave"}
"Any of these rules holds": {ru: "Выполняется любое из правил", pt: "Qualquer uma destas regras vale"}
"Asking the account for its list…": {ru: "Загружаем список из аккаунта…", pt: "Buscando a lista na conta…"}
"Asks for": {ru: "Потребуется", pt: "Pede"}
"Back": {ru: "Назад", pt: "Voltar"}
"Browse the bundles": {ru: "Посмотреть шаблоны", pt: "Ver os modelos"}
"Build your own": {ru: "Собрать свою связку", pt: "Monte o seu"}
"Bundles": {ru: "Шаблоны", pt: "Modelos"}
"CRM": {ru: "CRM", pt: "CRM"}
"Calls only": {ru: "Обращается только к", pt: "Só chama"}
"Changed %q in the step %q.": {ru: "Изменено поле %q в шаге %q.", pt: "Campo %q alterado na etapa %q."}
"Changed the action of the step %q.": {ru: "Изменено действие шага %q.", pt: "Ação da etapa %q alterada."}
"Changed the condition of the step %q.": {ru: "Изменено условие шага %q.", pt: "Condição da etapa %q alterada."}
"Changed the connection of the step %q.": {ru: "Изменено подключение шага %q.", pt: "Conexão da etapa %q alterada."}
"Changed the filter.": {ru: "Изменён фильтр.", pt: "Filtro alterado."}
"Changed the order of the steps.": {ru: "Изменён порядок шагов.", pt: "Ordem das etapas alterada."}
"Changed the trigger's connection.": {ru: "Изменено подключение триггера.", pt: "Conexão do gatilho alterada."}
"Changed the trigger's setting %q.": {ru: "Изменена настройка триггера %q.", pt: "Configuração %q do gatilho alterada."}
"Changed the trigger.": {ru: "Изменён триггер.", pt: "Gatilho alterado."}
"Changed whether the step %q resends when unsure.": {ru: "У шага %q изменена повторная отправка при неизвестном исходе.", pt: "Reenvio em caso de dúvida alterado na etapa %q."}
"Choose a field…": {ru: "Выберите поле…", pt: "Escolha um campo…"}
"Choose from the list: %s": {ru: "Выбрать из списка: %s", pt: "Escolher da lista: %s"}
"Choose from the list…": {ru: "Выберите из списка…", pt: "Escolha da lista…"}
"Choose…": {ru: "Выберите…", pt: "Escolha…"}
"Click to insert at the cursor": {ru: "Нажмите, чтобы вставить на место курсора", pt: "Clique para inserir no cursor"}
"Connected: %s has checked the address. Now send a real event, such as a form.": {ru: "Подключено: сервис %s проверил адрес. Теперь отправьте настоящее событие, например форму.", pt: "Conectado: %s verificou o endereço. Agora envie um evento real, como um formulário."}
"Connection": {ru: "Подключение", pt: "Conexão"}
"Connector version": {ru: "Версия коннектора", pt: "Versão do conector"}
"Continue": {ru: "Продолжить", pt: "Continuar"}
"Continue setting up": {ru: "Продолжить настройку", pt: "Continuar a configuração"}
"Created the flow %q.": {ru: "Создана связка %q.", pt: "Fluxo %q criado."}
"Delete for good": {ru: "Удалить навсегда", pt: "Excluir de vez"}
"Delete the flow": {ru: "Удалить связку", pt: "Excluir o fluxo"}
"Delete the flow %q?": {ru: "Удалить связку %q?", pt: "Excluir o fluxo %q?"}
"Delete those runs too, undelivered": {ru: "Удалить и эти запуски, не доставляя", pt: "Excluir também essas execuções, sem entregá-las"}
"Deleted the flow %q with its unfinished runs.": {ru: "Удалена связка %q вместе с незавершёнными запусками.", pt: "Fluxo %q excluído com suas execuções inacabadas."}
"Deleted the flow %q.": {ru: "Удалена связка %q.", pt: "Fluxo %q excluído."}
"Discard all the unsaved changes?": {ru: "Отменить все несохранённые изменения?", pt: "Descartar todas as alterações não salvas?"}
"Discard the changes": {ru: "Отменить изменения", pt: "Descartar as alterações"}
"Do this": {ru: "Что сделать", pt: "Faça isto"}
"Draft": {ru: "Черновик", pt: "Rascunho"}
"Each flow takes events from one service and passes them on to others.": {ru: "Каждая связка принимает события одного сервиса и передаёт их в другие.", pt: "Cada fluxo recebe eventos de um serviço e os repassa a outros."}
"Earlier revisions": {ru: "Более ранние версии", pt: "Revisões anteriores"}
"Edit the flow": {ru: "Изменить связку", pt: "Editar o fluxo"}
"Empty this time…": {ru: "Сейчас пустые…", pt: "Vazios desta vez…"}
"Event of %s": {ru: "Событие от %s", pt: "Evento de %s"}
"Export|a flow": {ru: "Экспорт", pt: "Exportar"}
"Expression": {ru: "Выражение", pt: "Expressão"}
"Facts and limits": {ru: "Сведения и ограничения", pt: "Dados e limites"}
"Field of rule %d": {ru: "Поле правила %d", pt: "Campo da regra %d"}
"Fill in empty fields": {ru: "Заполнить пустые поля", pt: "Preencher campos vazios"}
"Filter|a flow's": {ru: "Фильтр", pt: "Filtro"}
"Finish setting up this flow first.": {ru: "Сначала закончите настройку этой связки.", pt: "Termine de configurar este fluxo primeiro."}
"Finish this part": {ru: "Закончить эту часть", pt: "Concluir esta parte"}
"Flow file": {ru: "Файл связки", pt: "Arquivo do fluxo"}
"Flow name": {ru: "Название связки", pt: "Nome do fluxo"}
"For this event the step would be skipped, as its condition does not hold.": {ru: "Для этого события шаг будет пропущен: его условие не выполняется.", pt: "Para este evento a etapa seria ignorada, pois sua condição não vale."}
"Forms": {ru: "Формы", pt: "Formulários"}
"From the command line": {ru: "Из командной строки", pt: "Pela linha de comando"}
"Get events at once, by webhook": {ru: "Получать события сразу, через вебхук", pt: "Receber os eventos na hora, por webhook"}
"Has a problem": {ru: "Есть проблема", pt: "Com problema"}
"How the rules combine": {ru: "Как сочетаются правила", pt: "Como as regras se combinam"}
"How to set it up": {ru: "Как настроить", pt: "Como configurar"}
"If the service never answers, risk a duplicate instead of asking you. Suits chat notifications.": {ru: "Если сервис не ответил, рискнуть дублем, а не спрашивать вас. Подходит для уведомлений в чат.", pt: "Se o serviço não responder, arriscar uma duplicata em vez de perguntar a você. Serve para avisos em chat."}
"Import a flow": {ru: "Импорт связки", pt: "Importar um fluxo"}
"Imported. Choose this workspace's connections to finish.": {ru: "Импортировано. Осталось выбрать подключения этого пространства.", pt: "Importado. Escolha as conexões deste espaço para concluir."}
"Import|a flow": {ru: "Импортировать", pt: "Importar"}
"In use": {ru: "Действует", pt: "Em uso"}
"It becomes a new draft with its own address, and asks for this workspace's connections. Nothing here is replaced.": {ru: "Она станет новым черновиком со своим адресом и попросит подключения этого пространства. Ничего не будет заменено.", pt: "Ele vira um novo rascunho, com endereço próprio, e pede as conexões deste espaço. Nada aqui é substituído."}
"It is shown in runs, and later steps use the result by this name.": {ru: "Оно видно в запусках, и по нему следующие шаги берут результат.", pt: "Aparece nas execuções, e as etapas seguintes usam o resultado por este nome."}
"It may have arrived all the same; look before you send another.": {ru: "Возможно, он всё же дошёл; проверьте, прежде чем отправлять снова.", pt: "Ele pode ter chegado mesmo assim; confira antes de enviar outro."}
"Its address stops answering, and its runs and revisions are deleted for good. To keep them, switch it off instead.": {ru: "Её адрес перестанет отвечать, а запуски и версии будут удалены навсегда. Чтобы сохранить их, просто выключите связку.", pt: "O endereço deixa de responder, e as execuções e revisões são excluídas de vez. Para mantê-las, apenas desligue o fluxo."}
"Its value": {ru: "Его значение", pt: "Seu valor"}
"Just paste an address": {ru: "Только вставить адрес", pt: "Basta colar um endereço"}
"Key|of an object": {ru: "Ключ", pt: "Chave"}
"Last event: %s": {ru: "Последнее событие: %s", pt: "Último evento: %s"}
"Latest event": {ru: "Последнее событие", pt: "Último evento"}
"Leave for now": {ru: "Продолжить позже", pt: "Sair por enquanto"}
"Longest length: %d.": {ru: "Наибольшая длина: %d.", pt: "Tamanho máximo: %d."}
"Made from the bundle %q, version %s.": {ru: "Создана из шаблона %q, версия %s.", pt: "Feito a partir do modelo %q, versão %s."}
"May be left empty.": {ru: "Можно не заполнять.", pt: "Pode ficar vazio."}
"Messengers": {ru: "Мессенджеры", pt: "Mensageiros"}
"More settings": {ru: "Другие настройки", pt: "Mais configurações"}
"Move earlier": {ru: "Переместить раньше", pt: "Mover para antes"}
"Move later": {ru: "Переместить позже", pt: "Mover para depois"}
"New event": {ru: "Новое событие", pt: "Novo evento"}
"New flow": {ru: "Новая связка", pt: "Novo fluxo"}
"No events yet": {ru: "Событий пока нет", pt: "Ainda sem eventos"}
"No flows yet": {ru: "Связок пока нет", pt: "Ainda sem fluxos"}
"None: the secret address is enough": {ru: "Не нужно: достаточно секретного адреса", pt: "Nenhuma: o endereço secreto basta"}
"Not finished yet": {ru: "Ещё не закончено", pt: "Ainda não concluído"}
"Nothing differs from the saved flow.": {ru: "Отличий от сохранённой связки нет.", pt: "Nada difere do fluxo salvo."}
"Nothing like that here": {ru: "Ничего похожего нет", pt: "Nada parecido por aqui"}
"Off|a flow": {ru: "Выключена", pt: "Desligado"}
"One more key": {ru: "Ещё ключ", pt: "Mais uma chave"}
"One more rule": {ru: "Ещё правило", pt: "Mais uma regra"}
"Only if: %s": {ru: "Только если: %s", pt: "Somente se: %s"}
"Patchbay asks the service for news every few minutes, so there is no address to paste.": {ru: "Patchbay сам проверяет сервис раз в несколько минут, поэтому вставлять адрес не нужно.", pt: "O Patchbay consulta o serviço a cada poucos minutos, então não há endereço para colar."}
"Step name": {ru: "Название шага", pt: "Nome da etapa"}
"Unfinished runs know this step by its name. Replay or discard them, then rename it.": {ru: "Незавершённые запуски находят этот шаг по названию. Сначала повторите или отбросьте их.", pt: "Execuções não concluídas encontram esta etapa pelo nome. Reexecute-as ou descarte-as antes de renomear."}
"and|between rules": {ru: "и", pt: "e"}
"or|between rules": {ru: "или", pt: "ou"}
"Only if…": {ru: "Только если…", pt: "Somente se…"}
"Only new events are sent. Those that came earlier stay in the history, where you can replay them.": {ru: "Отправляются только новые события. Пришедшие раньше остаются в истории, где их можно повторить.", pt: "Só os eventos novos são enviados. Os anteriores ficam no histórico, onde você pode reexecutá-los."}
"On|a flow": {ru: "Включена", pt: "Ligado"}
"Or paste its text": {ru: "Или вставьте его текст", pt: "Ou cole o texto dele"}
"Other services": {ru: "Другие сервисы", pt: "Outros serviços"}
"Pair any two services. Fields of the same meaning are matched for you, and you can add more steps later.": {ru: "Соедините любые два сервиса. Поля с одинаковым смыслом сопоставятся сами, а шаги можно добавить позже.", pt: "Junte dois serviços quaisquer. Campos de mesmo sentido são associados para você, e dá para adicionar etapas depois."}
"Part %d of %d": {ru: "Часть %d из %d", pt: "Parte %d de %d"}
"Parts of the flow": {ru: "Части связки", pt: "Partes do fluxo"}
"Payments": {ru: "Платежи", pt: "Pagamentos"}
"Preview": {ru: "Предпросмотр", pt: "Prévia"}
"Refresh the list": {ru: "Обновить список", pt: "Atualizar a lista"}
"Remove rule %d": {ru: "Убрать правило %d", pt: "Remover a regra %d"}
"Remove the step": {ru: "Убрать шаг", pt: "Remover a etapa"}
"Remove this step and its settings?": {ru: "Убрать этот шаг вместе с настройками?", pt: "Remover esta etapa e suas configurações?"}
"Removed the step %q.": {ru: "Убран шаг %q.", pt: "Etapa %q removida."}
"Rename": {ru: "Переименовать", pt: "Renomear"}
"Renamed the flow %q to %q.": {ru: "Связка %q переименована в %q.", pt: "Fluxo %q renomeado para %q."}
"Requests a second": {ru: "Запросов в секунду", pt: "Requisições por segundo"}
"Required.": {ru: "Обязательно.", pt: "Obrigatório."}
"Review": {ru: "Проверка", pt: "Conferir"}
"Revision %d": {ru: "Версия %d", pt: "Revisão %d"}
"Revisions": {ru: "Версии", pt: "Revisões"}
"Roll back to this": {ru: "Вернуть эту", pt: "Voltar a esta"}
"Rolled the flow %q back to revision %d.": {ru: "Связка %q возвращена к версии %d.", pt: "Fluxo %q revertido para a revisão %d."}
"Runs that are not finished: %s.": {ru: "Незавершённых запусков: %s.", pt: "Execuções inacabadas: %s."}
"SMS": {ru: "SMS", pt: "SMS"}
"Sample event": {ru: "Пример события", pt: "Evento de exemplo"}
"Save the changes": {ru: "Сохранить изменения", pt: "Salvar as alterações"}
"Save, but keep it off": {ru: "Сохранить, не включая", pt: "Salvar sem ligar"}
"Saved revision %d of the flow %q.": {ru: "Сохранена версия %d связки %q.", pt: "Revisão %d do fluxo %q salva."}
"Saved the connection %q from a flow file.": {ru: "Подключение %q сохранено из файла связок.", pt: "Conexão %q salva a partir de um arquivo de fluxos."}
"Search the catalogue": {ru: "Поиск по каталогу", pt: "Buscar no catálogo"}
"Send again when unsure": {ru: "Отправлять снова, если исход неизвестен", pt: "Reenviar em caso de dúvida"}
"Sent a test of the step %q in the flow %q.": {ru: "Отправлен тест шага %q в связке %q.", pt: "Teste da etapa %q do fluxo %q enviado."}
"Services": {ru: "Сервисы", pt: "Serviços"}
"Show the whole catalogue": {ru: "Показать весь каталог", pt: "Mostrar todo o catálogo"}
"Some of this flow's events are not getting through.": {ru: "Часть событий этой связки не доходит.", pt: "Alguns eventos deste fluxo não estão chegando."}
"Spreadsheets": {ru: "Таблицы", pt: "Planilhas"}
"Start from a ready-made bundle, or pair any two services.": {ru: "Начните с готового шаблона или соедините любые два сервиса.", pt: "Comece por um modelo pronto ou junte dois serviços quaisquer."}
"Switch off": {ru: "Выключить", pt: "Desligar"}
"Switch on": {ru: "Включить", pt: "Ligar"}
"Switched off the flow %q.": {ru: "Выключена связка %q.", pt: "Fluxo %q desligado."}
"Switched on the flow %q.": {ru: "Включена связка %q.", pt: "Fluxo %q ligado."}
"Test of rule %d": {ru: "Проверка правила %d", pt: "Teste da regra %d"}
"The account lists nothing yet. You can type a value, or refresh the list.": {ru: "В аккаунте пока пусто. Введите значение или обновите список.", pt: "A conta ainda não lista nada. Digite um valor ou atualize a lista."}
"The earlier revision is back in use.": {ru: "Прежняя версия снова действует.", pt: "A revisão anterior voltou a valer."}
"The first revision.": {ru: "Первая версия.", pt: "A primeira revisão."}
"The flow had no steps when this event came; finish it, and use the current mapping.": {ru: "Когда пришло это событие, в связке не было шагов; закончите её и выберите текущие настройки.", pt: "O fluxo não tinha etapas quando este evento chegou; conclua-o e use o mapeamento atual."}
"The flow is deleted.": {ru: "Связка удалена.", pt: "O fluxo foi excluído."}
"The flow is off.": {ru: "Связка выключена.", pt: "O fluxo está desligado."}
"The flow is on.": {ru: "Связка включена.", pt: "O fluxo está ligado."}
"The flow is renamed.": {ru: "Связка переименована.", pt: "O fluxo foi renomeado."}
"The flow is saved.": {ru: "Связка сохранена.", pt: "O fluxo foi salvo."}
"The flow keeps working as before until you save your changes.": {ru: "Пока вы не сохраните изменения, связка работает по-прежнему.", pt: "O fluxo continua como antes até você salvar as alterações."}
"The flow was changed in another way after this draft began. Saving the draft replaces that change.": {ru: "После начала этого черновика связку изменили другим способом. Сохранение черновика заменит то изменение.", pt: "O fluxo foi alterado de outra forma depois que este rascunho começou. Salvar o rascunho substitui essa alteração."}
"The original flow checked a key or a signature. Choose a connection to keep doing so.": {ru: "Исходная связка проверяла ключ или подпись. Выберите подключение, чтобы сохранить проверку.", pt: "O fluxo original verificava uma chave ou assinatura. Escolha uma conexão para continuar verificando."}
"The same for testing and live use. Keep it private: whoever has it can send events.": {ru: "Один и тот же для проверки и работы. Не публикуйте его: любой, кто его знает, может присылать события.", pt: "O mesmo para testes e uso real. Guarde-o em segredo: quem o tiver pode enviar eventos."}
"The service's documentation": {ru: "Документация сервиса", pt: "Documentação do serviço"}
"The step is removed.": {ru: "Шаг убран.", pt: "A etapa foi removida."}
"The test was delivered.": {ru: "Тест доставлен.", pt: "O teste foi entregue."}
"The unsaved changes are discarded.": {ru: "Несохранённые изменения отменены.", pt: "As alterações não salvas foram descartadas."}
"Then": {ru: "Тогда", pt: "Então"}
"There are changes that are not saved yet.": {ru: "Есть несохранённые изменения.", pt: "Há alterações ainda não salvas."}
"This event passes the filter.": {ru: "Это событие проходит фильтр.", pt: "Este evento passa pelo filtro."}
"This event would be filtered out.": {ru: "Это событие будет отфильтровано.", pt: "Este evento seria filtrado."}
"This flow has runs that are not finished. Repair them first, or confirm that they may be lost.": {ru: "У связки есть незавершённые запуски. Сначала разберите их или подтвердите, что их можно потерять.", pt: "Este fluxo tem execuções inacabadas. Resolva-as antes ou confirme que podem ser perdidas."}
"This step uses the result of step %d; send a test of that one first.": {ru: "Этот шаг использует результат шага %d; сначала отправьте тест того шага.", pt: "Esta etapa usa o resultado da etapa %d; envie um teste dela primeiro."}
"This writes to %s for real, whatever the filter and the condition say.": {ru: "Это настоящая отправка в %s, независимо от фильтра и условия.", pt: "Isto grava de verdade em %s, independentemente do filtro e da condição."}
"To get one, open a flow and choose Export.": {ru: "Чтобы получить его, откройте связку и нажмите «Экспорт».", pt: "Para obter um, abra um fluxo e escolha Exportar."}
"Trigger": {ru: "Триггер", pt: "Gatilho"}
"Try other words. A service that is not listed can often be reached by a webhook.": {ru: "Попробуйте другие слова. Сервис, которого нет в списке, часто можно подключить через вебхук.", pt: "Tente outras palavras. Um serviço fora da lista muitas vezes pode ser ligado por webhook."}
"Unsaved changes": {ru: "Есть несохранённое", pt: "Alterações não salvas"}
"Use in a flow": {ru: "Использовать в связке", pt: "Usar em um fluxo"}
"Use this bundle": {ru: "Использовать шаблон", pt: "Usar este modelo"}
"Value of rule %d": {ru: "Значение правила %d", pt: "Valor da regra %d"}
"Waiting for a real event. Send one now, or continue with this sample.": {ru: "Ждём настоящее событие. Отправьте его сейчас или продолжайте с этим примером.", pt: "Aguardando um evento real. Envie um agora ou continue com este exemplo."}
"Webhook address": {ru: "Адрес вебхука", pt: "Endereço do webhook"}
"Website": {ru: "Сайт", pt: "Site"}
"What it does": {ru: "Что делает", pt: "O que faz"}
"What it gives": {ru: "Что отдаёт", pt: "O que fornece"}
"What it takes": {ru: "Что принимает", pt: "O que recebe"}
"What you need": {ru: "Что понадобится", pt: "Do que você precisa"}
"When this happens": {ru: "Когда это происходит", pt: "Quando isto acontecer"}
"When|an event comes": {ru: "Когда", pt: "Quando"}
"Which events count": {ru: "Какие события учитывать", pt: "Quais eventos contam"}
"While the flow is off, its events are kept as skipped runs that you can replay.": {ru: "Пока связка выключена, её события хранятся как пропущенные запуски, которые можно повторить.", pt: "Enquanto o fluxo está desligado, seus eventos ficam como execuções ignoradas, que você pode reexecutar."}
"With no rule, all of them do. Letter case makes no difference.": {ru: "Без правил учитываются все. Регистр букв не важен.", pt: "Sem regras, todos contam. Maiúsculas e minúsculas não fazem diferença."}
"You can change every text and step. Nothing is sent until you test or switch on. Bundle version %s.": {ru: "Любой текст и шаг можно изменить. Ничего не отправляется до теста или включения. Версия шаблона %s.", pt: "Você pode mudar qualquer texto e etapa. Nada é enviado até você testar ou ligar. Versão do modelo %s."}
"You will connect it": {ru: "Нужно будет подключить", pt: "Você vai conectá-lo"}
"Your changes": {ru: "Ваши изменения", pt: "Suas alterações"}
"contains": {ru: "содержит", pt: "contém"}
"does not contain": {ru: "не содержит", pt: "não contém"}
"is": {ru: "равно", pt: "é"}
"is at least": {ru: "не меньше", pt: "é no mínimo"}
"is at most": {ru: "не больше", pt: "é no máximo"}
"is empty": {ru: "пусто", pt: "está vazio"}
"is filled in": {ru: "содержит значение", pt: "está preenchido"}
"is less than": {ru: "меньше", pt: "é menor que"}
"is more than": {ru: "больше", pt: "é maior que"}
"is not": {ru: "не равно", pt: "não é"}
"starts with": {ru: "начинается с", pt: "começa com"}
"Fill in “%s” to see the list.": {ru: "Заполните поле «%s», чтобы увидеть список.", pt: "Preencha “%s” para ver a lista."}
"The account has no “%s”. Correct the name, or clear its value.": {ru: "В аккаунте нет «%s». Исправьте название или очистите значение.", pt: "A conta não tem “%s”. Corrija o nome ou apague o valor."}
