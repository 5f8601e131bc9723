# Polls, subscriptions, schedules and confirmation.
"%q must be from %d to %d.": {ru: "Поле %q должно быть от %d до %d.", pt: "%q deve ficar entre %d e %d."}
"Patchbay keeps trying, and will go on from where it stopped.": {ru: "Patchbay продолжает попытки и возобновит работу с того же места.", pt: "O Patchbay continua tentando e retomará de onde parou."}
"The connection “%s” cannot receive events.": {ru: "Подключение «%s» не может получать события.", pt: "A conexão “%s” não consegue receber eventos."}
"The connection “%s” receives events again.": {ru: "Подключение «%s» снова получает события.", pt: "A conexão “%s” voltou a receber eventos."}
"The flow “%s” cannot check for new events.": {ru: "Связка «%s» не может проверить новые события.", pt: "O fluxo “%s” não consegue buscar novos eventos."}
"The flow “%s” checks for new events again.": {ru: "Связка «%s» снова проверяет новые события.", pt: "O fluxo “%s” voltou a buscar novos eventos."}
"The service does not confirm this event, so nothing was done.": {ru: "Сервис не подтверждает это событие, поэтому ничего не сделано.", pt: "O serviço não confirma este evento, por isso nada foi feito."}
"The service itself says that this event should start nothing.": {ru: "По данным самого сервиса это событие не должно ничего запускать.", pt: "O próprio serviço indica que este evento não deve iniciar nada."}
"The step %q used a connection that has been deleted.": {ru: "Шаг %q использовал подключение, которое удалено.", pt: "A etapa %q usava uma conexão que foi excluída."}
