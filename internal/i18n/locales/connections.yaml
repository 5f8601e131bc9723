# Connections, the API reference and the demo.
"%q has to be entered again when the address changes.": {ru: "При смене адреса поле %q нужно заполнить заново.", pt: "%q precisa ser informado de novo quando o endereço muda."}
"%q is %s for the connection of this name, and cannot change; choose another name.": {ru: "У подключения с этим названием поле %q равно %s и не меняется; выберите другое название.", pt: "%q é %s na conexão com este nome e não pode mudar; escolha outro nome."}
"%q is already that of another connection.": {ru: "%q: так уже называется другое подключение.", pt: "%q já pertence a outra conexão."}
"%q must be a JSON object.": {ru: "В поле %q должен быть объект JSON.", pt: "%q deve ser um objeto JSON."}
"A payment in your shop": {ru: "Оплата в вашем магазине", pt: "Um pagamento na sua loja"}
"Any more are held until you release them, so that a flood on a public form does little harm. 0 means no limit.": {ru: "Остальные откладываются, пока вы их не возобновите, чтобы поток спама в открытой форме не нанёс большого вреда. 0 — без лимита.", pt: "As demais ficam retidas até você liberá-las, para que uma enxurrada num formulário público cause pouco dano. 0 significa sem limite."}
"Cancel the payment": {ru: "Отменить платёж", pt: "Cancelar o pagamento"}
"Good to know": {ru: "Полезно знать", pt: "Bom saber"}
"Make the payment": {ru: "Оплатить", pt: "Fazer o pagamento"}
"Messages a day": {ru: "Сообщений в день", pt: "Mensagens por dia"}
"Nothing uses it yet.": {ru: "Пока нигде не используется.", pt: "Ainda não é usada."}
"Someone has just changed this connection. Look at it again, and repeat your change.": {ru: "Кто-то только что изменил это подключение. Откройте его снова и повторите изменение.", pt: "Alguém acabou de alterar esta conexão. Abra-a de novo e repita a sua alteração."}
"Steps held": {ru: "Отложено шагов", pt: "Etapas retidas"}
"The address is saved. It can be checked once you resume the server.": {ru: "Адрес сохранён. Проверить его можно будет, когда вы возобновите работу сервера.", pt: "O endereço foi salvo. Será possível verificá-lo quando você retomar o servidor."}
"The buyer's phone, if known": {ru: "Телефон покупателя, если известен", pt: "Telefone do comprador, se houver"}
"The flow that is told of it": {ru: "Связка, которая о нём узнает", pt: "O fluxo que recebe o aviso"}
"The notice of the payment is sent.": {ru: "Уведомление о платеже отправлено.", pt: "O aviso do pagamento foi enviado."}
"A form on your site": {ru: "Форма на вашем сайте", pt: "Um formulário no seu site"}
"Access was not given, so nothing has changed.": {ru: "Доступ не был выдан, поэтому ничего не изменилось.", pt: "O acesso não foi concedido, então nada mudou."}
"Acts, but loses its answer": {ru: "Выполняет, но теряет ответ", pt: "Age, mas perde a resposta"}
"Add a connection": {ru: "Добавить подключение", pt: "Adicionar conexão"}
"Added the connection %q.": {ru: "Добавлено подключение %q.", pt: "Adicionou a conexão %q."}
"Alerts are sent through this connection. Remove that channel first.": {ru: "Через это подключение отправляются оповещения. Сначала удалите этот канал.", pt: "Os alertas são enviados por esta conexão. Remova esse canal primeiro."}
"Changed the settings of the connection %q.": {ru: "Изменены настройки подключения %q.", pt: "Alterou as configurações da conexão %q."}
"Check now": {ru: "Проверить сейчас", pt: "Verificar agora"}
"Connect %s": {ru: "Подключить %s", pt: "Conectar %s"}
"Connect a service once, and every flow can use it.": {ru: "Подключите сервис один раз, и им сможет пользоваться любая связка.", pt: "Conecte um serviço uma vez, e todos os fluxos poderão usá-lo."}
"Connected as %s.": {ru: "Подключено: %s.", pt: "Conectado como %s."}
"Connected to": {ru: "Подключено к", pt: "Conectada a"}
"Connection name": {ru: "Название подключения", pt: "Nome da conexão"}
"Connect|service": {ru: "Подключить", pt: "Conectar"}
"Credentials and settings": {ru: "Доступ и настройки", pt: "Credenciais e configurações"}
"Delete the connection": {ru: "Удалить подключение", pt: "Excluir a conexão"}
"Delete “%s”?": {ru: "Удалить «%s»?", pt: "Excluir “%s”?"}
"Deleted the connection %q.": {ru: "Удалено подключение %q.", pt: "Excluiu a conexão %q."}
"Flows keep their settings and mappings.": {ru: "Настройки и сопоставления связок сохранятся.", pt: "Os fluxos mantêm configurações e mapeamentos."}
"Go back": {ru: "Назад", pt: "Voltar"}
"Go there now": {ru: "Перейти сейчас", pt: "Ir agora"}
"Has revoked the token": {ru: "Отозвал токен", pt: "Revogou o token"}
"How %s behaves": {ru: "Как ведёт себя %s", pt: "Como %s se comporta"}
"Is down": {ru: "Недоступен", pt: "Está fora do ar"}
"Its credentials are erased from Patchbay. The account itself is not touched.": {ru: "Данные для входа будут стёрты из Patchbay. Сам аккаунт не изменится.", pt: "As credenciais são apagadas do Patchbay. A conta em si não é afetada."}
"Keep it": {ru: "Оставить", pt: "Manter"}
"Last check failed": {ru: "Проверка не прошла", pt: "A última verificação falhou"}
"Last checked": {ru: "Последняя проверка", pt: "Última verificação"}
"Mail from Patchbay": {ru: "Письма от Patchbay", pt: "E-mails do Patchbay"}
"Make a token on your account page, and send it with every call. Names marked * are required.": {ru: "Создайте токен на странице аккаунта и передавайте его с каждым вызовом. Поля со знаком * обязательны.", pt: "Crie um token na página da sua conta e envie-o em cada chamada. Nomes com * são obrigatórios."}
"Needs reconnecting": {ru: "Нужно переподключить", pt: "Precisa reconectar"}
"No connections yet": {ru: "Подключений пока нет", pt: "Ainda não há conexões"}
"Not answering": {ru: "Не отвечает", pt: "Sem resposta"}
"Nothing has arrived yet.": {ru: "Пока ничего не пришло.", pt: "Nada chegou ainda."}
"Nothing is lost: events are kept, and go out once the connection works again.": {ru: "Ничего не теряется: события сохраняются и уйдут, когда подключение заработает.", pt: "Nada se perde: os eventos ficam guardados e seguem quando a conexão voltar."}
"Patchbay could not reach its database.": {ru: "Patchbay не смог обратиться к своей базе данных.", pt: "O Patchbay não conseguiu acessar o banco de dados."}
"Ready": {ru: "Готово", pt: "Pronta"}
"Reconnect": {ru: "Переподключить", pt: "Reconectar"}
"Redirect address": {ru: "Адрес перенаправления", pt: "Endereço de redirecionamento"}
"Remove “%s”": {ru: "Удалить «%s»", pt: "Remover “%s”"}
"Renamed the connection %q to %q.": {ru: "Подключение %q переименовано в %q.", pt: "Renomeou a conexão %q para %q."}
"Review them": {ru: "Посмотреть", pt: "Revisar"}
"Save the connection": {ru: "Сохранить подключение", pt: "Salvar a conexão"}
"Save without checking": {ru: "Сохранить без проверки", pt: "Salvar sem verificar"}
"Saved. Type here to replace it.": {ru: "Сохранено. Можно ввести заново.", pt: "Salvo. Digite para substituir."}
"Secrets are encrypted, and never shown again.": {ru: "Секреты шифруются и больше не показываются.", pt: "Os segredos são criptografados e nunca mais exibidos."}
"Send a form, watch it arrive, then break a service and send another.": {ru: "Отправьте форму, посмотрите, как она дойдёт, затем сломайте сервис и отправьте ещё одну.", pt: "Envie um formulário, veja-o chegar, depois derrube um serviço e envie outro."}
"Send a sample form": {ru: "Отправить пробную форму", pt: "Enviar um formulário de exemplo"}
"Send the form": {ru: "Отправить форму", pt: "Enviar o formulário"}
"Sign in again": {ru: "Войти заново", pt: "Entrar de novo"}
"Simulated": {ru: "Имитация", pt: "Simulado"}
"Simulator": {ru: "Симулятор", pt: "Simulador"}
"Steps waiting": {ru: "Шагов ждёт", pt: "Etapas à espera"}
"Switch to the new account": {ru: "Перейти на новый аккаунт", pt: "Mudar para a nova conta"}
"Taking you to %s…": {ru: "Переходим в %s…", pt: "Levando você para %s…"}
"The connection is deleted.": {ru: "Подключение удалено.", pt: "A conexão foi excluída."}
"The connection is saved.": {ru: "Подключение сохранено.", pt: "A conexão foi salva."}
"The connection works.": {ru: "Подключение работает.", pt: "A conexão funciona."}
"The flow %q needs a setting that this would remove.": {ru: "Связке %q нужна настройка, которая была бы удалена.", pt: "O fluxo %q precisa de uma configuração que seria removida."}
"The flow %q uses this connection. Change or delete that flow first.": {ru: "Это подключение использует связка %q. Сначала измените или удалите её.", pt: "O fluxo %q usa esta conexão. Altere ou exclua esse fluxo primeiro."}
"The flow that it goes to": {ru: "В какую связку отправить", pt: "Fluxo de destino"}
"The form is sent.": {ru: "Форма отправлена.", pt: "O formulário foi enviado."}
"The service has withdrawn access, or never gave it. Sign in to it again.": {ru: "Сервис отозвал доступ или не выдавал его. Войдите в него заново.", pt: "O serviço retirou o acesso ou nunca o concedeu. Entre nele de novo."}
"The service's own documentation": {ru: "Документация сервиса", pt: "Documentação do serviço"}
"These credentials belong to %s, and this connection was to %s. Held work would go to the new account.": {ru: "Эти данные относятся к %s, а подключение было к %s. Отложенные шаги уйдут в новый аккаунт.", pt: "Estas credenciais são de %s, e a conexão era com %s. O que está retido iria para a nova conta."}
"This is a demo: the services are simulated, and nothing leaves this computer.": {ru: "Это демо: сервисы имитируются, и ничто не покидает этот компьютер.", pt: "Esta é uma demonstração: os serviços são simulados e nada sai deste computador."}
"This server calls out through a proxy, so the address of %s must start with https://.": {ru: "Этот сервер выходит в сеть через прокси, поэтому адрес %s должен начинаться с https://.", pt: "Este servidor faz chamadas por um proxy, então o endereço de %s deve começar com https://."}
"This service sends no notice of a cancelled payment.": {ru: "Этот сервис не сообщает об отменённых платежах.", pt: "Este serviço não avisa sobre pagamentos cancelados."}
"This sign-in has expired or was already used. Start connecting again.": {ru: "Этот вход устарел или уже использован. Начните подключение заново.", pt: "Esta autorização expirou ou já foi usada. Comece a conectar de novo."}
"Trouble began": {ru: "Начало сбоя", pt: "Início do problema"}
"Unfinished runs need this connection. Replay or discard them first.": {ru: "Это подключение нужно незавершённым запускам. Сначала повторите или отмените их.", pt: "Há execuções inacabadas que precisam desta conexão. Reexecute-as ou descarte-as primeiro."}
"Used by": {ru: "Используется в", pt: "Usada por"}
"Ways to connect": {ru: "Способы подключения", pt: "Formas de conectar"}
"What to type to connect to it": {ru: "Что ввести для подключения", pt: "O que digitar para conectar"}
"Where to get it": {ru: "Где это взять", pt: "Onde conseguir"}
"Working": {ru: "Работает", pt: "Funcionando"}
"Works": {ru: "Работает", pt: "Funciona"}
"Your accounts at other services.": {ru: "Ваши аккаунты в других сервисах.", pt: "Suas contas em outros serviços."}
