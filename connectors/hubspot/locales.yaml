"Adds a deal, and links it to the customer's contact without duplicating that.": {ru: "Добавляет сделку и связывает её с контактом клиента, не создавая дубля.", pt: "Adiciona um negócio e o vincula ao contato do cliente, sem duplicá-lo."}
"By their internal names in HubSpot.": {ru: "По их внутренним именам в HubSpot.", pt: "Pelos nomes internos no HubSpot."}
"Company": {ru: "Компания", pt: "Empresa"}
"Create a deal": {ru: "Создать сделку", pt: "Criar um negócio"}
"Create or update a contact": {ru: "Создать или обновить контакт", pt: "Criar ou atualizar um contato"}
"Create or update contacts, and create deals for them.": {ru: "Создавайте и обновляйте контакты, заводите для них сделки.", pt: "Crie ou atualize contatos e crie negócios para eles."}
"Give it the read and write scopes of crm.objects.contacts and crm.objects.deals.": {ru: "Дайте ему права на чтение и запись crm.objects.contacts и crm.objects.deals.", pt: "Dê a ela os escopos de leitura e gravação de crm.objects.contacts e crm.objects.deals."}
"HubSpot does not accept the key. Paste a current one.": {ru: "HubSpot не принимает ключ. Вставьте действующий.", pt: "O HubSpot não aceita a chave. Cole uma válida."}
"HubSpot refused the record: %s.": {ru: "HubSpot не принял запись: %s.", pt: "O HubSpot recusou o registro: %s."}
"HubSpot tells contacts apart by e-mail. A deal without one gets no contact, and the name and phone go in its description.": {ru: "HubSpot различает контакты по эл. почте. Без неё сделка остаётся без контакта, а имя и телефон попадают в описание.", pt: "O HubSpot distingue contatos pelo e-mail. Sem ele, o negócio fica sem contato, e o nome e o telefone vão na descrição."}
"If HubSpot's answer to a new deal is lost, you are asked whether the deal arrived.": {ru: "Если ответ HubSpot о новой сделке потеряется, вас спросят, появилась ли она.", pt: "Se a resposta do HubSpot sobre um novo negócio se perder, você precisará dizer se ele chegou."}
"In HubSpot, open Settings, Integrations, Service Keys, and create a key.": {ru: "В HubSpot откройте Settings, Integrations, Service Keys и создайте ключ.", pt: "No HubSpot, abra Configurações, Integrações, Chaves de serviço e crie uma chave."}
"Paste the key here. The token of an older private app works too.": {ru: "Вставьте ключ сюда. Подойдёт и токен старого приватного приложения.", pt: "Cole a chave aqui. O token de um app privado antigo também serve."}
"Saves a contact by its e-mail. An empty value leaves the old one as it is.": {ru: "Сохраняет контакт по эл. почте. Пустое значение не стирает прежнее.", pt: "Salva um contato pelo e-mail. Um valor vazio mantém o anterior."}
"Service key": {ru: "Сервисный ключ", pt: "Chave de serviço"}
"The key lacks a scope. In HubSpot, let it read and write contacts and deals.": {ru: "Ключу не хватает прав. Разрешите ему в HubSpot читать и записывать контакты и сделки.", pt: "Falta um escopo à chave. No HubSpot, permita que ela leia e grave contatos e negócios."}
"The smaller plans take 100 requests in ten seconds, and 250,000 a day.": {ru: "Младшие тарифы принимают 100 запросов за десять секунд и 250 000 в день.", pt: "Os planos menores aceitam 100 solicitações em dez segundos e 250.000 por dia."}
