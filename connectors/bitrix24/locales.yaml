"%q must be the portal's address, %s, if the portal is on your own server.": {ru: "В %q нужен адрес портала, %s, если портал стоит на вашем сервере.", pt: "%q deve ser o endereço do portal, %s, se ele estiver no seu próprio servidor."}
"A deal moves to another stage.": {ru: "Сделка переходит на другую стадию.", pt: "Um negócio passa para outra fase."}
"A lead moves to another stage.": {ru: "Лид переходит на другую стадию.", pt: "Um lead passa para outra fase."}
"A new deal appears in the CRM.": {ru: "В CRM появляется новая сделка.", pt: "Um novo negócio aparece no CRM."}
"A new lead appears in the CRM.": {ru: "В CRM появляется новый лид.", pt: "Um novo lead aparece no CRM."}
"A portal on your own server can be connected only by an inbound webhook.": {ru: "Портал на вашем сервере подключается только через входящий вебхук.", pt: "Um portal no seu próprio servidor só pode ser conectado por webhook de entrada."}
"A portal takes two requests a second, and one lead or deal needs up to five.": {ru: "Портал принимает два запроса в секунду, а на лид или сделку уходит до пяти.", pt: "Um portal aceita duas solicitações por segundo, e um lead ou negócio usa até cinco."}
"Add a note": {ru: "Добавить примечание", pt: "Adicionar uma nota"}
"Adds a comment to the timeline of a lead, a deal or a contact.": {ru: "Добавляет комментарий в таймлайн лида, сделки или контакта.", pt: "Adiciona um comentário à linha do tempo de um lead, negócio ou contato."}
"Adds a deal, and links it to the customer's contact without duplicating that.": {ru: "Добавляет сделку и связывает её с контактом клиента, не создавая дубля.", pt: "Adiciona um negócio e o vincula ao contato do cliente, sem duplicá-lo."}
"Adds a lead, and links it to the customer's contact without duplicating that.": {ru: "Добавляет лид и связывает его с контактом клиента, не создавая дубля.", pt: "Adiciona um lead e o vincula ao contato do cliente, sem duplicá-lo."}
"Allow CRM and Users (minimum), save, and paste the webhook's address here.": {ru: "Дайте права «CRM» и «Пользователи (минимальный)», сохраните и вставьте сюда адрес вебхука.", pt: "Permita CRM e Usuários (mínimo), salve e cole aqui o endereço do webhook."}
"Bitrix24 denied access. Check that the plan includes the REST API, and that the connection's user has rights in the CRM.": {ru: "Битрикс24 отказал в доступе. Проверьте, что в тариф входит REST API, а у пользователя подключения есть права в CRM.", pt: "O Bitrix24 negou o acesso. Confira se o plano inclui a API REST e se o usuário da conexão tem direitos no CRM."}
"Bitrix24 no longer accepts this connection. Paste the webhook's current address, or sign in again.": {ru: "Битрикс24 больше не принимает это подключение. Вставьте действующий адрес вебхука или войдите снова.", pt: "O Bitrix24 não aceita mais esta conexão. Cole o endereço atual do webhook ou entre de novo."}
"Bitrix24 refused the record: %s.": {ru: "Битрикс24 не принял запись: %s.", pt: "O Bitrix24 recusou o registro: %s."}
"Bitrix24": {ru: "Битрикс24", pt: "Bitrix24"}
"Choose a server application that uses only the API, give the redirect address below as its handler, and allow CRM and Users (minimum).": {ru: "Выберите серверное приложение, которое использует только API, укажите адрес перенаправления ниже как путь обработчика и дайте права «CRM» и «Пользователи (минимальный)».", pt: "Escolha um aplicativo de servidor que usa só a API, informe o endereço de redirecionamento abaixo como manipulador e permita CRM e Usuários (mínimo)."}
"Comments are plain text: a tag such as [b] gets an invisible space, so that it stays as typed.": {ru: "Комментарии идут простым текстом: в тег вроде [b] добавляется невидимый пробел, чтобы он остался как есть.", pt: "Os comentários são texto simples: uma tag como [b] ganha um espaço invisível, para ficar como foi digitada."}
"Contact": {ru: "Контакт", pt: "Contato"}
"Create a deal": {ru: "Создать сделку", pt: "Criar um negócio"}
"Create a lead": {ru: "Создать лид", pt: "Criar um lead"}
"Create leads and deals with their contacts, and react when they appear or change stage.": {ru: "Создавайте лиды и сделки с контактами и реагируйте, когда они появляются или меняют стадию.", pt: "Crie leads e negócios com seus contatos e reaja quando surgirem ou mudarem de fase."}
"Deal changed stage": {ru: "Сделка сменила стадию", pt: "Negócio mudou de fase"}
"Deal created": {ru: "Создана сделка", pt: "Negócio criado"}
"Deal": {ru: "Сделка", pt: "Negócio"}
"In Bitrix24, open Applications, Developer resources, Other, Inbound webhook.": {ru: "В Битрикс24 откройте «Приложения», «Разработчикам», «Другое», «Входящий вебхук».", pt: "No Bitrix24, abra Aplicativos, Recursos para desenvolvedores, Outro, Webhook de entrada."}
"In Bitrix24, open Applications, Developer resources, Other, Local application.": {ru: "В Битрикс24 откройте «Приложения», «Разработчикам», «Другое», «Локальное приложение».", pt: "No Bitrix24, abra Aplicativos, Recursos para desenvolvedores, Outro, Aplicativo local."}
"In simple CRM mode a new lead turns into a deal at once, so look for it among the deals.": {ru: "В простом режиме CRM новый лид сразу становится сделкой, поэтому ищите его среди сделок.", pt: "No modo simples do CRM, um novo lead vira negócio na hora; procure-o entre os negócios."}
"Inbound webhook address": {ru: "Адрес входящего вебхука", pt: "Endereço do webhook de entrada"}
"Inbound webhook": {ru: "Входящий вебхук", pt: "Webhook de entrada"}
"Kind of record": {ru: "Тип записи", pt: "Tipo de registro"}
"Lead changed stage": {ru: "Лид сменил стадию", pt: "Lead mudou de fase"}
"Lead created": {ru: "Создан лид", pt: "Lead criado"}
"Lead": {ru: "Лид", pt: "Lead"}
"Leave it empty unless Bitrix24 itself starts a flow.": {ru: "Оставьте пустым, если сам Битрикс24 не запускает связки.", pt: "Deixe vazio, a menos que o próprio Bitrix24 inicie um fluxo."}
"Local application": {ru: "Локальное приложение", pt: "Aplicativo local"}
"Only for a portal that is not in the Bitrix24 cloud.": {ru: "Только для коробочной версии Битрикс24.", pt: "Só para um portal fora da nuvem do Bitrix24."}
"Outbound webhook's application token": {ru: "Токен приложения исходящего вебхука", pt: "Token de aplicativo do webhook de saída"}
"Paste its client ID and secret here, press Connect and sign in.": {ru: "Вставьте сюда его код (client_id) и ключ (client_secret), нажмите «Подключить» и войдите.", pt: "Cole aqui o ID e o segredo do cliente, clique em Conectar e entre."}
"Portal address": {ru: "Адрес портала", pt: "Endereço do portal"}
"The REST API needs a paid plan, and on Russian portals also a Marketplace subscription.": {ru: "Для REST API нужен платный тариф, а на российских порталах ещё и подписка на Маркетплейс.", pt: "A API REST exige um plano pago e, em portais russos, também uma assinatura do Marketplace."}
"The portal has a new address. Enter it in the connection.": {ru: "У портала новый адрес. Укажите его в подключении.", pt: "O portal tem um novo endereço. Informe-o na conexão."}
"The portal is blocked or deleted. Ask Bitrix24 support, and then reconnect.": {ru: "Портал заблокирован или удалён. Обратитесь в поддержку Битрикс24, затем переподключитесь.", pt: "O portal está bloqueado ou foi excluído. Fale com o suporte do Bitrix24 e depois reconecte."}
"The request is not a Bitrix24 event.": {ru: "Этот запрос — не событие Битрикс24.", pt: "A solicitação não é um evento do Bitrix24."}
"The webhook acts with the rights of whoever made it, and its address changes if an administrator edits it.": {ru: "Вебхук действует с правами своего автора, а если его изменит администратор, адрес поменяется.", pt: "O webhook age com os direitos de quem o criou, e o endereço muda se um administrador o editar."}
"The webhook's application token is not the one saved in the connection.": {ru: "Токен приложения в вебхуке не совпадает с сохранённым в подключении.", pt: "O token de aplicativo do webhook não é o que está salvo na conexão."}
"This connection may not use the CRM. In Bitrix24, add CRM to its permissions.": {ru: "Этому подключению недоступна CRM. Добавьте «CRM» в его права в Битрикс24.", pt: "Esta conexão não pode usar o CRM. No Bitrix24, adicione CRM às permissões dela."}
"To choose from a list, add Users (minimum) to the connection's permissions in Bitrix24. Or type the person's id.": {ru: "Чтобы выбирать из списка, добавьте подключению право «Пользователи (минимальный)» в Битрикс24. Или введите id сотрудника.", pt: "Para escolher em uma lista, adicione Usuários (mínimo) às permissões da conexão no Bitrix24. Ou digite o id da pessoa."}
"To list the people who can be made responsible.": {ru: "Чтобы показать, кого можно назначить ответственным.", pt: "Para listar quem pode ser responsável."}
"To read and create leads, deals and contacts.": {ru: "Чтобы читать и создавать лиды, сделки и контакты.", pt: "Para ler e criar leads, negócios e contatos."}
"Triggers check for news every few minutes. To have it at once, add an Outbound webhook in Developer resources with the flow's address and the lead and deal events, and paste its application token here.": {ru: "Триггеры проверяют CRM раз в несколько минут. Чтобы узнавать сразу, добавьте в разделе «Разработчикам» исходящий вебхук с адресом связки и событиями лидов и сделок и вставьте сюда его токен приложения.", pt: "Os gatilhos verificam novidades a cada poucos minutos. Para recebê-las na hora, adicione um Webhook de saída em Recursos para desenvolvedores com o endereço do fluxo e os eventos de leads e negócios, e cole aqui o token de aplicativo."}
"Your own server": {ru: "Ваш собственный сервер", pt: "Seu próprio servidor"}
