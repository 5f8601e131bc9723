"%q must be a single line.": {ru: "Поле %q должно быть одной строкой.", pt: "%q deve ter uma só linha."}
"%q must be whsec_ followed by a key in base64.": {ru: "В поле %q должно быть whsec_ и ключ в base64.", pt: "%q deve ser whsec_ seguido de uma chave em base64."}
"A body may be 1 MiB, 64 levels deep, or 1,000 form fields. A JSON list arrives as items.": {ru: "Тело запроса: до 1 МиБ, 64 уровней вложенности или 1000 полей формы. Список JSON приходит в поле items.", pt: "O corpo pode ter 1 MiB, 64 níveis ou 1.000 campos de formulário. Uma lista JSON chega como items."}
"A request that repeats this field's value is dropped. Without it, the webhook-id or Idempotency-Key header is used.": {ru: "Запрос с уже встречавшимся значением этого поля отбрасывается. Без него используется заголовок webhook-id или Idempotency-Key.", pt: "Uma requisição que repete o valor deste campo é descartada. Sem ele, vale o cabeçalho webhook-id ou Idempotency-Key."}
"A signing secret is optional. If you use one, both sides need the same.": {ru: "Секрет подписи необязателен. Если он задан, у обеих сторон он должен быть одинаковым.", pt: "O segredo de assinatura é opcional. Se usar um, os dois lados precisam ter o mesmo."}
"Address": {ru: "Адрес", pt: "Endereço"}
"Authorization header": {ru: "Заголовок Authorization", pt: "Cabeçalho Authorization"}
"Body": {ru: "Тело запроса", pt: "Corpo"}
"ID field": {ru: "Поле с id", pt: "Campo de id"}
"JSON or a form arrives at the flow's address. With a connection, only signed requests are accepted.": {ru: "На адрес связки пришёл JSON или форма. С подключением принимаются только подписанные запросы.", pt: "Um JSON ou formulário chega ao endereço do fluxo. Com uma conexão, só requisições assinadas são aceitas."}
"Posts JSON to the connection's address. When it is unsure whether a request arrived, Patchbay repeats it with the same webhook-id header, so the receiver should ignore an id that it has seen.": {ru: "Отправляет JSON на адрес подключения. Если неясно, дошёл ли запрос, Patchbay повторит его с тем же заголовком webhook-id, поэтому получателю следует пропускать уже знакомые id.", pt: "Envia JSON ao endereço da conexão. Na dúvida se a requisição chegou, o Patchbay a repete com o mesmo cabeçalho webhook-id; o destino deve ignorar um id já visto."}
"Receive JSON or forms from any service, and send JSON to an address of yours.": {ru: "Приём JSON и форм из любого сервиса и отправка JSON на ваш адрес.", pt: "Receba JSON ou formulários de qualquer serviço e envie JSON a um endereço seu."}
"Request received": {ru: "Получен запрос", pt: "Requisição recebida"}
"Send a request": {ru: "Отправить запрос", pt: "Enviar uma requisição"}
"Sent as JSON.": {ru: "Отправляется как JSON.", pt: "Enviado como JSON."}
"Sent with each request, exactly as written.": {ru: "Передаётся с каждым запросом без изменений.", pt: "Enviado em cada requisição, exatamente como escrito."}
"Signing secret": {ru: "Секрет подписи", pt: "Segredo de assinatura"}
"Signs what is sent, and checks what is received.": {ru: "Подписывает исходящее и проверяет входящее.", pt: "Assina o que é enviado e confere o que é recebido."}
"Status": {ru: "Статус", pt: "Status"}
"The header webhook-timestamp is more than %d minutes from this server's time.": {ru: "Заголовок webhook-timestamp расходится с часами сервера более чем на %d мин.", pt: "O cabeçalho webhook-timestamp difere mais de %d minutos do horário deste servidor."}
"The header webhook-timestamp must be a Unix time in seconds.": {ru: "В заголовке webhook-timestamp должно быть время Unix в секундах.", pt: "O cabeçalho webhook-timestamp deve ser um horário Unix em segundos."}
"The request is not signed: it needs the headers webhook-id, webhook-timestamp and webhook-signature.": {ru: "Запрос не подписан: нужны заголовки webhook-id, webhook-timestamp и webhook-signature.", pt: "A requisição não está assinada: são necessários os cabeçalhos webhook-id, webhook-timestamp e webhook-signature."}
"The signature does not match; check that both sides have the same secret.": {ru: "Подпись не совпадает; проверьте, что у обеих сторон один секрет.", pt: "A assinatura não confere; veja se os dois lados têm o mesmo segredo."}
"To receive, paste the flow's address wherever the other service asks for a webhook.": {ru: "Чтобы принимать, вставьте адрес связки туда, где другой сервис просит вебхук.", pt: "Para receber, cole o endereço do fluxo onde o outro serviço pedir um webhook."}
"To send, enter the address that the other service gave you.": {ru: "Чтобы отправлять, введите адрес, который дал вам другой сервис.", pt: "Para enviar, informe o endereço que o outro serviço forneceu."}
"Webhook": {ru: "Вебхук", pt: "Webhook"}
"Where to send. Leave it empty if the connection only receives.": {ru: "Куда отправлять. Оставьте пустым, если подключение только принимает.", pt: "Para onde enviar. Deixe vazio se a conexão só recebe."}
