"Linked their inbox to the connection %q.": {ru: "Свои входящие привязаны к подключению %q.", pt: "Vinculou a própria caixa de entrada à conexão %q."}
"Unlinked their inbox from the connection %q.": {ru: "Свои входящие отвязаны от подключения %q.", pt: "Desvinculou a própria caixa de entrada da conexão %q."}
"%d new anonymous messages":
  en: ["%d new anonymous message", "%d new anonymous messages"]
  ru: ["%d новое анонимное сообщение", "%d новых анонимных сообщения", "%d новых анонимных сообщений"]
  pt: ["%d nova mensagem anônima", "%d novas mensagens anônimas"]
"Open your inbox to read.": {ru: "Откройте входящие, чтобы прочитать.", pt: "Abra a caixa de entrada para ler."}
"Daily digest: %s": {ru: "Сводка за день: %s", pt: "Resumo do dia: %s"}
"Change or stop these alerts:": {ru: "Изменить или отключить эти оповещения:", pt: "Altere ou desative estes alertas:"}
"Notifications go only to the push services of Chrome, Firefox, Safari and Edge, over HTTPS.": {ru: "Уведомления отправляются только в push-службы Chrome, Firefox, Safari и Edge, по HTTPS.", pt: "As notificações só vão para os serviços de push do Chrome, Firefox, Safari e Edge, por HTTPS."}
"The subscription's keys are not valid. Subscribe again in the browser.": {ru: "Ключи подписки неверны. Подпишитесь в браузере заново.", pt: "As chaves da inscrição não são válidas. Inscreva-se de novo no navegador."}
"There is nowhere to send a test. Switch on e-mail, or add a device.": {ru: "Тест некуда отправить. Включите письма или добавьте устройство.", pt: "Não há para onde enviar o teste. Ative o e-mail ou adicione um dispositivo."}
"A device no longer takes notifications, and has been removed. Add it again.": {ru: "Одно из устройств больше не принимает уведомления и удалено. Добавьте его снова.", pt: "Um dispositivo não aceita mais notificações e foi removido. Adicione-o de novo."}
"The test could not be sent to %s. Try again later, or tell whoever runs this server.": {ru: "Не удалось отправить тест на %s. Попробуйте позже или сообщите администратору сервера.", pt: "Não foi possível enviar o teste para %s. Tente mais tarde ou avise quem administra este servidor."}
"A test from your inbox": {ru: "Тест из ваших входящих", pt: "Um teste da sua caixa de entrada"}
"Alerts reach you here.": {ru: "Оповещения сюда доходят.", pt: "Os alertas chegam aqui."}
"A test alert is on its way.": {ru: "Тестовое оповещение отправлено.", pt: "Um alerta de teste está a caminho."}
"Notifications": {ru: "Уведомления", pt: "Notificações"}
"New messages": {ru: "Новые сообщения", pt: "Novas mensagens"}
"Mail to %s": {ru: "Письма на %s", pt: "E-mail para %s"}
"For each message": {ru: "О каждом сообщении", pt: "A cada mensagem"}
"One digest a day, at 09:00": {ru: "Одна сводка в день, в 09:00", pt: "Um resumo por dia, às 09:00"}
"No mail": {ru: "Без писем", pt: "Sem e-mails"}
"No mail goes out until whoever runs this server sets PATCHBAY_SMTP_URL.": {ru: "Письма не отправляются, пока администратор сервера не задаст PATCHBAY_SMTP_URL.", pt: "Nenhum e-mail sai até que quem administra este servidor defina PATCHBAY_SMTP_URL."}
"Your address is not confirmed, so no alerts are mailed to it.": {ru: "Ваш адрес не подтверждён, поэтому оповещения на него не приходят.", pt: "Seu endereço não foi confirmado, por isso não recebe alertas."}
"Hide the text": {ru: "Скрывать текст", pt: "Ocultar o texto"}
"An alert says only that a message has come, so nothing shows on a lock screen.": {ru: "В оповещении будет только то, что пришло сообщение: на экране блокировки его не прочитать.", pt: "O alerta diz apenas que chegou uma mensagem, e nada aparece na tela de bloqueio."}
"Push notifications": {ru: "Push-уведомления", pt: "Notificações push"}
"Add this device": {ru: "Добавить это устройство", pt: "Adicionar este dispositivo"}
"This browser cannot take pushes here. They need JavaScript and HTTPS; on an iPhone, add this page to the Home Screen first.": {ru: "Этот браузер не может получать здесь push-уведомления. Нужны JavaScript и HTTPS, а на iPhone сначала добавьте страницу на экран «Домой».", pt: "Este navegador não pode receber push aqui. É preciso JavaScript e HTTPS; no iPhone, adicione antes esta página à Tela de Início."}
"The browser did not subscribe. Allow notifications for this site in its settings, then try again.": {ru: "Браузер не оформил подписку. Разрешите уведомления для этого сайта в его настройках и повторите.", pt: "O navegador não fez a inscrição. Permita as notificações deste site nas configurações dele e tente de novo."}
"Send pushes": {ru: "Отправлять push-уведомления", pt: "Enviar notificações push"}
"They reach these devices even when Patchbay is closed.": {ru: "Они приходят на эти устройства, даже когда Patchbay закрыт.", pt: "Elas chegam a estes dispositivos mesmo com o Patchbay fechado."}
"Stop pushes": {ru: "Не присылать", pt: "Parar de enviar"}
"No devices yet. Open this page on each phone or computer that should get alerts.": {ru: "Устройств пока нет. Откройте эту страницу на каждом телефоне или компьютере, куда должны приходить оповещения.", pt: "Ainda não há dispositivos. Abra esta página em cada celular ou computador que deve receber alertas."}
"Quiet hours": {ru: "Тихие часы", pt: "Horário de silêncio"}
"Hold alerts during these hours": {ru: "Откладывать оповещения в эти часы", pt: "Reter os alertas neste horário"}
"Afterwards you get one alert for all that you have not read.": {ru: "Потом придёт одно оповещение обо всём непрочитанном.", pt: "Depois você recebe um só alerta com tudo o que não leu."}
"Quiet from": {ru: "Тишина с", pt: "Silêncio a partir de"}
"Quiet until": {ru: "Тишина до", pt: "Silêncio até"}
"Save the hours": {ru: "Сохранить часы", pt: "Salvar o horário"}
"Chats and sheets": {ru: "Чаты и таблицы", pt: "Chats e planilhas"}
"While this is on, flows in %s get your messages, and its members can read them.": {ru: "Пока это включено, связки пространства %s получают ваши сообщения, а его участники могут их читать.", pt: "Enquanto isto estiver ativo, os fluxos de %s recebem suas mensagens, e os membros podem lê-las."}
"No flow gets your messages. To pass them on, make a flow that starts with the anonymous inbox.": {ru: "Связки не получают ваши сообщения. Чтобы передавать их, создайте связку, которая начинается с анонимных входящих.", pt: "Nenhum fluxo recebe suas mensagens. Para repassá-las, crie um fluxo que comece pela caixa de entrada anônima."}
