# Polls, subscriptions, schedules and confirmation.
"%q holds %s, which may be a fraction or thousands; write it with two decimals, or with no separator.": {ru: "В поле %q значение %s может быть и дробью, и тысячами; запишите его с двумя знаками после запятой или без разделителя.", pt: "%q contém %s, que pode ser fração ou milhar; escreva com duas casas decimais ou sem separador."}
"%q holds a date that may start with its day or its month; set the workspace's country.": {ru: "В поле %q дата может начинаться и с дня, и с месяца; укажите страну пространства.", pt: "%q contém uma data que pode começar pelo dia ou pelo mês; defina o país do espaço."}
"%q must be a country's two letters, such as RU, BR or US.": {ru: "В поле %q должны быть две буквы страны, например RU, BR или US.", pt: "%q deve ter as duas letras de um país, como BR, PT ou US."}
"%q must be from %d to %d.": {ru: "Поле %q должно быть от %d до %d.", pt: "%q deve ficar entre %d e %d."}
"A beta version is ready to become active after two weeks of use with no fault in its own code.": {ru: "Бета-версия готова стать основной после двух недель работы без сбоев в её собственном коде.", pt: "Uma versão beta pode virar ativa após duas semanas de uso sem falhas no próprio código."}
"Active|connector": {ru: "Основная", pt: "Ativa"}
"An amount looks like this: %s": {ru: "Сумма выглядит так: %s", pt: "Um valor fica assim: %s"}
"Ask the service to confirm the event": {ru: "Запросить у сервиса подтверждение события", pt: "Pedir ao serviço que confirme o evento"}
"Beta": {ru: "Бета", pt: "Beta"}
"Changed the workspace's country, time zone or language.": {ru: "Изменены страна, часовой пояс или язык пространства.", pt: "Alterou o país, o fuso horário ou o idioma do espaço."}
"Connector versions": {ru: "Версии коннекторов", pt: "Versões dos conectores"}
"Country": {ru: "Страна", pt: "País"}
"Deprecated": {ru: "Устарела", pt: "Obsoleta"}
"Finish it in the editor": {ru: "Завершить в редакторе", pt: "Concluir no editor"}
"Flows using it: %d.": {ru: "Связок использует: %d.", pt: "Fluxos que a usam: %d."}
"How this workspace's flows read and write phones, amounts and dates.": {ru: "Как связки этого пространства читают и записывают телефоны, суммы и даты.", pt: "Como os fluxos deste espaço leem e escrevem telefones, valores e datas."}
"It feeds every flow that uses this connection, so paste it only once.": {ru: "Он общий для всех связок с этим подключением, поэтому вставьте его один раз.", pt: "Ele alimenta todos os fluxos que usam esta conexão, então cole-o só uma vez."}
"Its steps and texts stay as they are.": {ru: "Шаги и тексты останутся прежними.", pt: "As etapas e os textos ficam como estão."}
"Next event: %s": {ru: "Следующее событие: %s", pt: "Próximo evento: %s"}
"No faults since %s.": {ru: "Без сбоев с %s.", pt: "Sem falhas desde %s."}
"Open the flow": {ru: "Открыть связку", pt: "Abrir o fluxo"}
"Patchbay asks the service for news. Last asked: %s": {ru: "Patchbay сам запрашивает новое у сервиса. Последний запрос: %s", pt: "O Patchbay consulta o serviço em busca de novidades. Última consulta: %s"}
"Patchbay keeps trying, and will go on from where it stopped.": {ru: "Patchbay продолжает попытки и возобновит работу с того же места.", pt: "O Patchbay continua tentando e retomará de onde parou."}
"Region": {ru: "Регион", pt: "Região"}
"Save the region": {ru: "Сохранить регион", pt: "Salvar a região"}
"See what changes": {ru: "Посмотреть изменения", pt: "Ver o que muda"}
"Switch-off from %s.": {ru: "Отключение с %s.", pt: "Desativação a partir de %s."}
"The connection “%s” cannot receive events.": {ru: "Подключение «%s» не может получать события.", pt: "A conexão “%s” não consegue receber eventos."}
"The connection “%s” receives events again.": {ru: "Подключение «%s» снова получает события.", pt: "A conexão “%s” voltou a receber eventos."}
"The flow is up to date.": {ru: "Связка обновлена.", pt: "O fluxo está atualizado."}
"The flow runs on as it is until you have finished the update.": {ru: "Пока вы не завершите обновление, связка работает по-прежнему.", pt: "O fluxo continua como está até você concluir a atualização."}
"The flow “%s” cannot check for new events.": {ru: "Связка «%s» не может проверить новые события.", pt: "O fluxo “%s” não consegue buscar novos eventos."}
"The flow “%s” checks for new events again.": {ru: "Связка «%s» снова проверяет новые события.", pt: "O fluxo “%s” voltou a buscar novos eventos."}
"The region is saved.": {ru: "Регион сохранён.", pt: "A região foi salva."}
"The service does not confirm this event, so nothing was done.": {ru: "Сервис не подтверждает это событие, поэтому ничего не сделано.", pt: "O serviço não confirma este evento, por isso nada foi feito."}
"The service itself says that this event should start nothing.": {ru: "По данным самого сервиса это событие не должно ничего запускать.", pt: "O próprio serviço indica que este evento não deve iniciar nada."}
"The service sends its events here by itself. There is no address to paste.": {ru: "Сервис сам присылает сюда события. Вставлять адрес не нужно.", pt: "O serviço envia os eventos para cá sozinho. Não há endereço para colar."}
"The step %q used a connection that has been deleted.": {ru: "Шаг %q использовал подключение, которое удалено.", pt: "A etapa %q usava uma conexão que foi excluída."}
"The time there now: %s": {ru: "Сейчас там: %s", pt: "Horário de lá agora: %s"}
"The update becomes a new revision, so you can roll it back.": {ru: "Обновление станет новой версией, его можно откатить.", pt: "A atualização vira uma nova revisão, que pode ser revertida."}
"There is a newer version of this flow's bundle or of one of its services.": {ru: "Есть новая версия шаблона этой связки или одного из её сервисов.", pt: "Há uma versão mais nova do modelo deste fluxo ou de um dos seus serviços."}
"This trigger needs a public HTTPS address. An administrator can set one on the server's page.": {ru: "Этому триггеру нужен публичный адрес HTTPS. Администратор может задать его на странице сервера.", pt: "Este gatilho precisa de um endereço HTTPS público. Um administrador pode defini-lo na página do servidor."}
"To be moved:": {ru: "Нужно перевести:", pt: "A migrar:"}
"Two letters. A phone written without its country code is taken to be from here.": {ru: "Две латинские буквы. Телефон без кода страны считается здешним.", pt: "Duas letras. Um telefone sem código de país é considerado daqui."}
"Two weeks met": {ru: "Две недели пройдены", pt: "Duas semanas cumpridas"}
"Update the flow": {ru: "Обновить связку", pt: "Atualizar o fluxo"}
"What changes in your flow": {ru: "Что изменится в вашей связке", pt: "O que muda no seu fluxo"}
"What the service's new version changes": {ru: "Что меняется в новой версии сервиса", pt: "O que muda na nova versão do serviço"}
