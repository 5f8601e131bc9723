"Add a webhook for the channel, and paste its address here. Each channel needs its own connection.": {ru: "Добавьте вебхук для канала и вставьте сюда его адрес. Каждому каналу нужно своё подключение.", pt: "Adicione um webhook para o canal e cole aqui o endereço. Cada canal precisa da sua conexão."}
"At api.slack.com/apps, create an app and switch on Incoming Webhooks.": {ru: "На api.slack.com/apps создайте приложение и включите Incoming Webhooks.", pt: "Em api.slack.com/apps, crie um app e ative Incoming Webhooks."}
"Messages are plain text, so that a visitor's asterisks stay as typed.": {ru: "Сообщения идут обычным текстом, чтобы звёздочки посетителя не стали разметкой.", pt: "As mensagens são texto simples, para que os asteriscos do visitante fiquem como digitados."}
"One message a second.": {ru: "Одно сообщение в секунду.", pt: "Uma mensagem por segundo."}
"Post messages in a channel.": {ru: "Сообщения в канал.", pt: "Publique mensagens em um canal."}
"Posts a text in the connection's channel.": {ru: "Отправляет текст в канал подключения.", pt: "Publica um texto no canal da conexão."}
"Slack cannot check an address without posting, so send a test.": {ru: "Slack не позволяет проверить адрес без отправки, поэтому отправьте тест.", pt: "O Slack não confere um endereço sem publicar; envie um teste."}
"This webhook or its channel no longer exists. Make a new webhook and reconnect.": {ru: "Этого вебхука или его канала больше нет. Создайте новый вебхук и переподключитесь.", pt: "Este webhook ou o canal dele não existe mais. Crie outro webhook e reconecte."}
