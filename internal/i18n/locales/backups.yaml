# Backups, restoring, the pause, and settling runs in bulk.
"%d runs were marked as delivered.":
  en: ["%d run was marked as delivered.", "%d runs were marked as delivered."]
  ru: ["%d запуск отмечен доставленным.", "%d запуска отмечены доставленными.", "%d запусков отмечены доставленными."]
  pt: ["%d execução foi marcada como entregue.", "%d execuções foram marcadas como entregues."]
"A new address": {ru: "Новый адрес", pt: "Um endereço novo"}
"After the restore": {ru: "После восстановления", pt: "Depois da restauração"}
"At a new address, subscriptions and calendar notifications renew themselves after you resume. Links to calendar feeds and inboxes change, and so does the redirect address of your OAuth apps.": {ru: "На новом адресе подписки и уведомления календарей обновятся сами, когда вы возобновите работу. Изменятся ссылки на ленты календарей и входящие, а также адрес возврата ваших OAuth-приложений.", pt: "Em um endereço novo, as assinaturas e as notificações de calendário se renovam sozinhas depois que você retomar. Mudam os links dos feeds de calendário e das caixas de entrada, e o endereço de redirecionamento dos seus apps OAuth."}
"Backup": {ru: "Резервная копия", pt: "Backup"}
"Backups": {ru: "Резервные копии", pt: "Backups"}
"Change the address": {ru: "Изменить адрес", pt: "Alterar o endereço"}
"Check the address": {ru: "Проверьте адрес", pt: "Confira o endereço"}
"Download a backup": {ru: "Скачать резервную копию", pt: "Baixar um backup"}
"It holds every workspace: accounts, connections, flows, run history, the agenda and inboxes. It is encrypted, and flows keep running while it is made.": {ru: "В ней все пространства: аккаунты, подключения, связки, история запусков, календари и входящие. Копия зашифрована, а связки работают и пока она создаётся.", pt: "Ele contém todos os espaços: contas, conexões, fluxos, histórico de execuções, a agenda e as caixas de entrada. É criptografado, e os fluxos continuam rodando enquanto ele é feito."}
"Make a backup": {ru: "Создать резервную копию", pt: "Fazer um backup"}
"Mark %d runs as delivered?":
  en: ["Mark %d run as delivered?", "Mark %d runs as delivered?"]
  ru: ["Отметить %d запуск доставленным?", "Отметить %d запуска доставленными?", "Отметить %d запусков доставленными?"]
  pt: ["Marcar %d execução como entregue?", "Marcar %d execuções como entregues?"]
"Mark all as delivered…": {ru: "Отметить все доставленными…", pt: "Marcar todas como entregues…"}
"Mark as delivered": {ru: "Отметить доставленными", pt: "Marcar como entregues"}
"Marked runs as delivered in bulk: %d.": {ru: "Разом отмечено доставленными запусков: %d.", pt: "Execuções marcadas como entregues em lote: %d."}
"Moving from another server?": {ru: "Переезжаете с другого сервера?", pt: "Vindo de outro servidor?"}
"Nothing is waiting to be settled now.": {ru: "Сейчас разбирать нечего.", pt: "Não há nada para resolver agora."}
"Once that name leads to this server, every webhook address and link works as before.": {ru: "Как только это имя будет вести на этот сервер, все адреса вебхуков и ссылки заработают как раньше.", pt: "Assim que esse nome apontar para este servidor, todos os endereços de webhook e links funcionam como antes."}
"Restore from a backup": {ru: "Восстановить из резервной копии", pt: "Restaurar de um backup"}
"Restore|a backup": {ru: "Восстановить", pt: "Restaurar"}
"Restoring the data…": {ru: "Восстанавливаем данные…", pt: "Restaurando os dados…"}
"Resumed on %s": {ru: "Работа возобновлена %s", pt: "Retomado em %s"}
"Resume|a paused server": {ru: "Возобновить работу", pt: "Retomar"}
"Review and resume": {ru: "Проверить и возобновить", pt: "Revisar e retomar"}
"Runs to settle in %s": {ru: "Разобрать запуски в пространстве %s", pt: "Execuções a resolver em %s"}
"Send %d runs again?":
  en: ["Send %d run again?", "Send %d runs again?"]
  ru: ["Отправить %d запуск снова?", "Отправить %d запуска снова?", "Отправить %d запусков снова?"]
  pt: ["Reenviar %d execução?", "Reenviar %d execuções?"]
"Send again": {ru: "Отправить снова", pt: "Reenviar"}
"Send all again…": {ru: "Отправить все снова…", pt: "Reenviar todas…"}
"Sent runs of unknown outcome again in bulk: %d.": {ru: "Разом отправлено снова запусков с неизвестным исходом: %d.", pt: "Execuções incertas reenviadas em lote: %d."}
"Set up a new server instead": {ru: "Настроить сервер с нуля", pt: "Configurar um servidor do zero"}
"Settle what the old server may have done": {ru: "Разберите то, что мог сделать старый сервер", pt: "Resolva o que o servidor antigo pode ter feito"}
"Start the same or a newer Patchbay on empty data, open the setup link that it prints, and choose to restore. The copy stays paused until you resume it.": {ru: "Запустите тот же или более новый Patchbay с пустыми данными, откройте ссылку для настройки, которую он напечатает, и выберите восстановление. Копия будет на паузе, пока вы не возобновите работу.", pt: "Inicie o mesmo Patchbay, ou um mais novo, sem dados, abra o link de configuração que ele mostra e escolha restaurar. A cópia fica pausada até você retomar."}
"Stop the old server, then resume": {ru: "Остановите старый сервер и возобновите работу", pt: "Pare o servidor antigo e depois retome"}
"The backup is damaged or truncated: it does not match its checksum.": {ru: "Резервная копия повреждена или обрезана: контрольная сумма не совпадает.", pt: "O backup está danificado ou incompleto: a soma de verificação não confere."}
"The backup is restored. Sign in with an account from it.": {ru: "Данные восстановлены. Войдите с аккаунтом из резервной копии.", pt: "O backup foi restaurado. Entre com uma conta dele."}
"The backup was made by a newer Patchbay. Restore it with that version or a later one.": {ru: "Резервная копия создана более новым Patchbay. Восстановите её той же или более поздней версией.", pt: "O backup foi feito por um Patchbay mais novo. Restaure-o com essa versão ou uma posterior."}
"The connection was lost. Reload this page to see whether the restore finished.": {ru: "Связь прервалась. Обновите страницу, чтобы узнать, завершилось ли восстановление.", pt: "A conexão caiu. Recarregue a página para ver se a restauração terminou."}
"The copy starts paused, so the old server can keep running until you are ready.": {ru: "Копия запустится на паузе, так что старый сервер может работать, пока вы не будете готовы.", pt: "A cópia começa pausada, então o servidor antigo pode continuar rodando até tudo estar pronto."}
"The data is as it was on %s.": {ru: "Данные по состоянию на %s.", pt: "Os dados estão como estavam em %s."}
"The file secret.key from the server that made the backup.": {ru: "Файл secret.key с сервера, на котором создана копия.", pt: "O arquivo secret.key do servidor que fez o backup."}
"The key file is damaged, or is not a Patchbay key.": {ru: "Файл ключа повреждён, или это не ключ Patchbay.", pt: "O arquivo da chave está danificado ou não é uma chave do Patchbay."}
"The key is not in the backup, and nothing in the backup can be read without it. Keep the two in different places.": {ru: "Ключа в копии нет, а без него её данные не прочитать. Храните их в разных местах.", pt: "A chave não está no backup, e sem ela os dados dele não podem ser lidos. Guarde os dois em lugares diferentes."}
"The old server's was %s.": {ru: "У старого сервера был %s.", pt: "O do servidor antigo era %s."}
"The same as before": {ru: "Тот же, что раньше", pt: "O mesmo de antes"}
"The server is working again.": {ru: "Сервер снова работает.", pt: "O servidor voltou a funcionar."}
"The upload did not arrive whole. Choose both the backup and its key, and try again.": {ru: "Файлы загрузились не полностью. Выберите и резервную копию, и её ключ, и попробуйте ещё раз.", pt: "O envio não chegou inteiro. Escolha o backup e a chave dele e tente de novo."}
"Their steps of unknown outcome will be sent. Any that did arrive will arrive twice.": {ru: "Их шаги с неизвестным исходом будут отправлены. То, что уже дошло, придёт дважды.", pt: "As etapas de resultado incerto serão enviadas. O que já tiver chegado chegará duas vezes."}
"Their steps of unknown outcome will count as done, and will not be sent.": {ru: "Их шаги с неизвестным исходом будут считаться выполненными и не отправятся.", pt: "As etapas de resultado incerto contarão como feitas e não serão enviadas."}
"These webhooks were set up by hand. Paste each new address into the service that sends to it:": {ru: "Эти вебхуки настроены вручную. Вставьте каждый новый адрес в сервис, который на него отправляет:", pt: "Estes webhooks foram configurados à mão. Cole cada endereço novo no serviço que envia para ele:"}
"This file is not a Patchbay backup, or its beginning is damaged.": {ru: "Этот файл — не резервная копия Patchbay, или его начало повреждено.", pt: "Este arquivo não é um backup do Patchbay, ou o início dele está danificado."}
"This is the wrong key for this backup. Use the key of the server that made it.": {ru: "Этот ключ не подходит к резервной копии. Нужен ключ сервера, на котором она создана.", pt: "Esta chave não é a deste backup. Use a chave do servidor que o fez."}
"This server is not empty: it has users, flows or runs. A backup can be restored only to empty data.": {ru: "Сервер не пуст: на нём есть пользователи, связки или запуски. Восстановить копию можно только на пустой сервер.", pt: "Este servidor não está vazio: tem usuários, fluxos ou execuções. Um backup só pode ser restaurado em um servidor vazio."}
"This server is paused after a restore. It keeps what arrives, but sends and fetches nothing until an admin resumes it.": {ru: "Сервер на паузе после восстановления. Он сохраняет всё, что приходит, но ничего не отправляет и не запрашивает, пока администратор не возобновит работу.", pt: "Este servidor está pausado após uma restauração. Ele guarda o que chega, mas não envia nem busca nada até que um administrador o retome."}
"This server was restored from a backup, and calls no other service until an admin resumes it.": {ru: "Сервер восстановлен из резервной копии и не обращается к другим сервисам, пока администратор не возобновит работу.", pt: "Este servidor foi restaurado de um backup e não chama nenhum outro serviço até que um administrador o retome."}
"This server was restored from a backup, and the old server may have done this step after the backup was made.": {ru: "Сервер восстановлен из резервной копии, и старый сервер мог выполнить этот шаг уже после её создания.", pt: "Este servidor foi restaurado de um backup, e o servidor antigo pode ter feito esta etapa depois do backup."}
"This server was restored on %s.": {ru: "Этот сервер восстановлен %s.", pt: "Este servidor foi restaurado em %s."}
"This server's public address is %s.": {ru: "Публичный адрес этого сервера — %s.", pt: "O endereço público deste servidor é %s."}
"To restore or move this server, you need two files: a backup and the key.": {ru: "Чтобы восстановить или перенести сервер, нужны два файла: резервная копия и ключ.", pt: "Para restaurar ou mover este servidor, você precisa de dois arquivos: um backup e a chave."}
"Two servers that work at once would send things twice. Whatever the old one received after the backup is not here.": {ru: "Два сервера, работая одновременно, отправляли бы всё дважды. Того, что старый получил после создания копии, здесь нет.", pt: "Dois servidores funcionando ao mesmo tempo enviariam tudo em dobro. O que o antigo recebeu depois do backup não está aqui."}
"Unfinished steps that are not safe to repeat are marked as unknown, and so is what polls, schedules and reminders catch up on. Mark them as delivered, send them again or discard them, singly or all at once.": {ru: "У незавершённых шагов, которые опасно повторять, исход отмечен как неизвестный; то же с тем, что наверстают опросы, расписания и напоминания. Отметьте их доставленными, отправьте снова или отбросьте — по одному или все сразу.", pt: "As etapas inacabadas que não é seguro repetir ficam como incertas, assim como o que as consultas, os agendamentos e os lembretes recuperarem. Marque-as como entregues, reenvie ou descarte, uma a uma ou todas de uma vez."}
"Uploading the backup…": {ru: "Загружаем резервную копию…", pt: "Enviando o backup…"}
"You have opened it at %s. If that is to be its address from now on, switch to it before you resume.": {ru: "Вы открыли его по адресу %s. Если теперь это его постоянный адрес, переключитесь на него до возобновления работы.", pt: "Você o abriu em %s. Se esse for o endereço daqui em diante, mude para ele antes de retomar."}
