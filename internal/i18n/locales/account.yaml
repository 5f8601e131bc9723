# Accounts, teams and the server's settings.
"%q is not the one that you sign in with.": {ru: "Поле %q не совпадает с паролем, с которым вы входите.", pt: "O campo %q não confere com a senha que você usa para entrar."}
"%q is taken on this server; choose another.": {ru: "Поле %q: такое название на этом сервере занято; выберите другое.", pt: "O campo %q tem um nome já usado neste servidor; escolha outro."}
"%q is the one that you already have.": {ru: "В поле %q указан ваш нынешний адрес.", pt: "%q é o que você já usa."}
"%q must be %d to %d characters long.": {ru: "В поле %q должно быть от %d до %d символов.", pt: "O campo %q deve ter de %d a %d caracteres."}
"%q must be 2 to 20 Latin letters, digits or underscores.": {ru: "В поле %q должно быть от 2 до 20 латинских букв, цифр или знаков подчёркивания.", pt: "O campo %q deve ter de 2 a 20 letras sem acento, dígitos ou sublinhados."}
"%q must be a zone such as Europe/Lisbon.": {ru: "В поле %q нужен пояс вида Europe/Moscow.", pt: "O campo %q deve ser um fuso como America/Sao_Paulo."}
"%q must be an address such as name@example.com.": {ru: "В поле %q нужен адрес вида name@example.com.", pt: "O campo %q deve ser um endereço como nome@example.com."}
"%q must be en, ru or pt.": {ru: "В поле %q нужно en, ru или pt.", pt: "O campo %q deve ser en, ru ou pt."}
"%q must be one line of text with no spaces around it.": {ru: "В поле %q нужна одна строка без пробелов по краям.", pt: "O campo %q deve ter uma só linha, sem espaços nas pontas."}
"%q must be the workspace's name.": {ru: "В поле %q должно быть название пространства.", pt: "%q deve ser o nome do espaço."}
"%q must be viewer, editor or owner.": {ru: "В поле %q нужно viewer, editor или owner.", pt: "O campo %q deve ser viewer, editor ou owner."}
"%q must be your username.": {ru: "В поле %q нужно ввести ваше имя пользователя.", pt: "O campo %q deve conter seu nome de usuário."}
"%q must look like https://patchbay.example.com, with no path.": {ru: "В поле %q нужен адрес вида https://patchbay.example.com, без пути.", pt: "O campo %q deve ser como https://patchbay.example.com, sem caminho."}
"%s has invited you. Your role:": {ru: "%s приглашает вас. Ваша роль:", pt: "%s convidou você. Seu papel:"}
"2 to 20 Latin letters, digits or underscores.": {ru: "От 2 до 20 латинских букв, цифр или знаков подчёркивания.", pt: "De 2 a 20 letras sem acento, dígitos ou sublinhados."}
"A command on the server": {ru: "Команда на сервере", pt: "Um comando no servidor"}
"A copy is kept": {ru: "Копия сохранена", pt: "Cópia guardada"}
"A deleted account": {ru: "Удалённый аккаунт", pt: "Uma conta excluída"}
"A mail server is set. Messages waiting to be sent: %d.": {ru: "Почтовый сервер задан. Писем в очереди: %d.", pt: "Há um servidor de e-mail. Mensagens aguardando envio: %d."}
"A new code is on its way.": {ru: "Новый код отправлен.", pt: "Um novo código está a caminho."}
"A test from Patchbay": {ru: "Проверка от Patchbay", pt: "Um teste do Patchbay"}
"A token lets a program do all that you can.": {ru: "С токеном программа может всё то же, что и вы.", pt: "Com um token, um programa pode fazer tudo o que você pode."}
"A viewer reads. An editor also changes flows and connections. An owner also manages the team.": {ru: "Наблюдатель только смотрит. Редактор ещё и меняет связки и подключения. Владелец ещё и управляет командой.", pt: "O leitor só vê. O editor também altera fluxos e conexões. O proprietário também gerencia a equipe."}
"A workspace has its own flows, connections and team. Make one for each business or client.": {ru: "У пространства свои связки, подключения и команда. Создайте по одному на каждый бизнес или клиента.", pt: "Um espaço tem seus próprios fluxos, conexões e equipe. Crie um para cada negócio ou cliente."}
"API tokens": {ru: "Токены API", pt: "Tokens de API"}
"Added %s, last used %s": {ru: "Добавлено %s, последнее использование %s", pt: "Adicionado em %s, último uso em %s"}
"Address|of the server": {ru: "Адрес", pt: "Endereço"}
"Almost ready": {ru: "Почти готово", pt: "Quase pronto"}
"An account already uses this address.": {ru: "Этот адрес уже используется в другом аккаунте.", pt: "Já existe uma conta com este endereço."}
"An account uses this address, but is not tied to this Google account. Sign in with its password, or reset it.": {ru: "Аккаунт с этим адресом есть, но он не связан с этим аккаунтом Google. Войдите с паролем или сбросьте его.", pt: "Há uma conta com este endereço, mas ela não está ligada a esta conta do Google. Entre com a senha ou redefina-a."}
"Anyone can sign up, and gets a workspace of their own.": {ru: "Любой может зарегистрироваться и получит своё пространство.", pt: "Qualquer pessoa pode se cadastrar e ganha um espaço próprio."}
"At least 8 characters.": {ru: "Не меньше 8 символов.", pt: "Pelo menos 8 caracteres."}
"Back to signing in": {ru: "Вернуться ко входу", pt: "Voltar para entrar"}
"Change your e-mail address": {ru: "Смена адреса почты", pt: "Alterar seu e-mail"}
"Changes to flows, connections and the team appear here.": {ru: "Здесь появятся изменения связок, подключений и команды.", pt: "As alterações em fluxos, conexões e equipe aparecem aqui."}
"Check your e-mail": {ru: "Проверьте почту", pt: "Confira seu e-mail"}
"Check|the address": {ru: "Проверить", pt: "Verificar"}
"Choose a new password": {ru: "Придумайте новый пароль", pt: "Escolha uma nova senha"}
"Commands and scripts find the workspace by this name.": {ru: "По этому названию пространство находят команды и скрипты.", pt: "Comandos e scripts encontram o espaço por este nome."}
"Confirm the code": {ru: "Подтвердить код", pt: "Confirmar o código"}
"Confirm your address for Patchbay": {ru: "Подтвердите адрес для Patchbay", pt: "Confirme seu endereço no Patchbay"}
"Continue with Google": {ru: "Войти через Google", pt: "Continuar com o Google"}
"Copy it now. It is not shown again.": {ru: "Скопируйте его сейчас: больше он показан не будет.", pt: "Copie agora. Ele não será mostrado de novo."}
"Create a link": {ru: "Создать ссылку", pt: "Criar um link"}
"Create account": {ru: "Создать аккаунт", pt: "Criar conta"}
"Create an account": {ru: "Регистрация", pt: "Criar uma conta"}
"Create the account that will run this server.": {ru: "Создайте аккаунт, который будет управлять этим сервером.", pt: "Crie a conta que vai administrar este servidor."}
"Create token": {ru: "Создать токен", pt: "Criar token"}
"Create workspace": {ru: "Создать пространство", pt: "Criar espaço"}
"Current password": {ru: "Текущий пароль", pt: "Senha atual"}
"Delete account": {ru: "Удалить аккаунт", pt: "Excluir conta"}
"Delete the workspace": {ru: "Удалить пространство", pt: "Excluir o espaço"}
"Delete your account for good?": {ru: "Удалить аккаунт навсегда?", pt: "Excluir sua conta para sempre?"}
"Delete “%s” for good?": {ru: "Удалить «%s» навсегда?", pt: "Excluir “%s” de vez?"}
"Do this later": {ru: "Сделать позже", pt: "Fazer isso depois"}
"Download the key": {ru: "Скачать ключ", pt: "Baixar a chave"}
"E-mail address": {ru: "Адрес почты", pt: "Endereço de e-mail"}
"Editor": {ru: "Редактор", pt: "Editor"}
"Encryption key": {ru: "Ключ шифрования", pt: "Chave de criptografia"}
"Enter this code within an hour to create the account %s:": {ru: "Введите этот код в течение часа, чтобы создать аккаунт %s:", pt: "Digite este código em até uma hora para criar a conta %s:"}
"Every member loses it at once, and unfinished runs are lost. This cannot be undone.": {ru: "Все участники сразу потеряют доступ, а незавершённые запуски пропадут. Отменить это нельзя.", pt: "Todos os membros perdem o acesso na hora, e as execuções inacabadas se perdem. Não é possível desfazer."}
"Forgot your password?": {ru: "Забыли пароль?", pt: "Esqueceu a senha?"}
"Forms and payment services send their events here, and links in e-mail lead here.": {ru: "Сюда формы и платёжные сервисы отправляют события, и сюда ведут ссылки из писем.", pt: "Formulários e serviços de pagamento enviam seus eventos para cá, e os links dos e-mails trazem para cá."}
"From %s, until %s": {ru: "От %s, до %s", pt: "De %s, até %s"}
"From this server the address leads to a private network, so it was not called. Outside services need a public one. To check it anyway, add it to PATCHBAY_ALLOW_PRIVATE.": {ru: "С этого сервера адрес ведёт в частную сеть, поэтому запрос не отправлялся. Внешним сервисам нужен публичный адрес. Чтобы всё же проверить этот, добавьте его в PATCHBAY_ALLOW_PRIVATE.", pt: "A partir deste servidor, o endereço leva a uma rede privada, por isso não foi chamado. Serviços externos precisam de um público. Para verificá-lo mesmo assim, inclua-o em PATCHBAY_ALLOW_PRIVATE."}
"Google has not verified this account's e-mail address.": {ru: "Google не подтвердил адрес почты этого аккаунта.", pt: "O Google não confirmou o e-mail desta conta."}
"I already have an account": {ru: "У меня уже есть аккаунт", pt: "Já tenho uma conta"}
"I have saved it": {ru: "Ключ сохранён", pt: "Já guardei"}
"If there is such an account, a link is on its way to its address. It works for an hour.": {ru: "Если такой аккаунт есть, на его адрес отправлена ссылка. Она действует час.", pt: "Se a conta existir, um link está a caminho do e-mail dela. Ele vale por uma hora."}
"If you did not ask for this, ignore this message.": {ru: "Если вы этого не запрашивали, просто удалите письмо.", pt: "Se você não pediu isso, ignore esta mensagem."}
"If you did not do this, tell the person who runs the server at once.": {ru: "Если это сделали не вы, сразу сообщите администратору сервера.", pt: "Se não foi você, avise imediatamente quem administra o servidor."}
"If you have lost the link, restart the server and it is printed again.": {ru: "Если ссылка потерялась, перезапустите сервер, и он выведет её снова.", pt: "Se perdeu o link, reinicie o servidor e ele será exibido de novo."}
"Invitation link": {ru: "Ссылка-приглашение", pt: "Link de convite"}
"Invite someone": {ru: "Пригласить", pt: "Convidar alguém"}
"Invited a viewer.": {ru: "Создано приглашение для наблюдателя.", pt: "Convidou um leitor."}
"Invited an editor.": {ru: "Создано приглашение для редактора.", pt: "Convidou um editor."}
"Invited an owner.": {ru: "Создано приглашение для владельца.", pt: "Convidou um proprietário."}
"It is now %s. You sign in with it, and it gets password resets and your inbox's alerts.": {ru: "Сейчас это %s. С ним вы входите, на него приходят ссылки для сброса пароля и оповещения о входящих.", pt: "Hoje é %s. Você entra com ele, e ele recebe as redefinições de senha e os alertas da caixa de entrada."}
"Its flows stop, and are erased with their runs, its connections and its agenda. What is already in other services stays there.": {ru: "Его связки остановятся и будут стёрты вместе с запусками, подключениями и ежедневником. То, что уже попало в другие сервисы, там и останется.", pt: "Os fluxos param e são apagados com suas execuções, as conexões e a agenda. O que já está em outros serviços continua lá."}
"Its link stops working at once.": {ru: "Его ссылка сразу перестанет работать.", pt: "O link para de funcionar na hora."}
"Join %s": {ru: "Приглашение в %s", pt: "Participar de %s"}
"Join as %s": {ru: "Присоединиться как %s", pt: "Participar como %s"}
"Joined %s": {ru: "В команде с %s", pt: "Entrou em %s"}
"Joined as a viewer.": {ru: "Новый участник: наблюдатель.", pt: "Entrou como leitor."}
"Joined as an editor.": {ru: "Новый участник: редактор.", pt: "Entrou como editor."}
"Joined as an owner.": {ru: "Новый участник: владелец.", pt: "Entrou como proprietário."}
"Keep a copy of the encryption key. Without it, a backup cannot be restored.": {ru: "Сохраните копию ключа шифрования. Без него резервную копию не восстановить.", pt: "Guarde uma cópia da chave de criptografia. Sem ela, não dá para restaurar um backup."}
"Key|for encryption": {ru: "Ключ", pt: "Chave"}
"Leave": {ru: "Покинуть", pt: "Sair do espaço"}
"Leave this workspace?": {ru: "Покинуть это пространство?", pt: "Sair deste espaço?"}
"Left the workspace.": {ru: "Участник покинул пространство.", pt: "Saiu do espaço."}
"Made %s a viewer.": {ru: "%s теперь наблюдатель.", pt: "Tornou %s leitor."}
"Made %s an editor.": {ru: "%s теперь редактор.", pt: "Tornou %s editor."}
"Made %s an owner.": {ru: "%s теперь владелец.", pt: "Tornou %s proprietário."}
"Members": {ru: "Участники", pt: "Membros"}
"New accounts": {ru: "Новые аккаунты", pt: "Novas contas"}
"New accounts here are by invitation. Ask a workspace's owner for a link.": {ru: "Регистрация здесь по приглашениям. Попросите ссылку у владельца пространства.", pt: "Aqui as contas são criadas por convite. Peça um link ao proprietário de um espaço."}
"New address": {ru: "Новый адрес", pt: "Novo endereço"}
"New password": {ru: "Новый пароль", pt: "Nova senha"}
"New token": {ru: "Новый токен", pt: "Novo token"}
"No changes yet": {ru: "Изменений пока нет", pt: "Nenhuma alteração ainda"}
"No copy yet": {ru: "Копии пока нет", pt: "Ainda sem cópia"}
"No mail server is set, so no codes, reset links or alerts go by e-mail. To add one, set PATCHBAY_SMTP_URL and PATCHBAY_SMTP_FROM.": {ru: "Почтовый сервер не задан, поэтому коды, ссылки для сброса и оповещения по почте не уходят. Чтобы добавить его, задайте PATCHBAY_SMTP_URL и PATCHBAY_SMTP_FROM.", pt: "Não há servidor de e-mail, então códigos, links de redefinição e alertas não saem por e-mail. Para incluir um, defina PATCHBAY_SMTP_URL e PATCHBAY_SMTP_FROM."}
"No sign-up is waiting for a code. Sign in, or sign up again.": {ru: "Нет регистрации, которая ждёт кода. Войдите или зарегистрируйтесь заново.", pt: "Nenhum cadastro aguarda um código. Entre ou cadastre-se de novo."}
"Nothing answers at this address. Check the domain, its certificate and the firewall.": {ru: "По этому адресу никто не отвечает. Проверьте домен, его сертификат и файрвол.", pt: "Nada responde neste endereço. Confira o domínio, o certificado e o firewall."}
"OAuth callback for connections": {ru: "Адрес возврата OAuth для подключений", pt: "Retorno do OAuth para conexões"}
"OAuth callback for signing in with Google": {ru: "Адрес возврата OAuth для входа через Google", pt: "Retorno do OAuth para entrar com o Google"}
"Older changes": {ru: "Более ранние изменения", pt: "Alterações anteriores"}
"One more step": {ru: "Остался один шаг", pt: "Falta pouco"}
"Open invitations": {ru: "Действующие приглашения", pt: "Convites em aberto"}
"Open the link that is on its way to %s. It works for an hour, and until then your address stays as it is.": {ru: "Откройте ссылку из письма, отправленного на %s. Она действует час, а до тех пор ваш адрес остаётся прежним.", pt: "Abra o link enviado para %s. Ele vale por uma hora e, até lá, seu endereço continua o mesmo."}
"Open this link within an hour to choose a new password for %s:": {ru: "Откройте эту ссылку в течение часа, чтобы задать новый пароль для %s:", pt: "Abra este link em até uma hora para escolher uma nova senha para %s:"}
"Open this link within an hour to use this address for the account %s:": {ru: "Откройте эту ссылку в течение часа, чтобы привязать адрес к аккаунту %s:", pt: "Abra este link em até uma hora para usar este endereço na conta %s:"}
"Outgoing e-mail": {ru: "Исходящая почта", pt: "Envio de e-mail"}
"Owner": {ru: "Владелец", pt: "Proprietário"}
"Password": {ru: "Пароль", pt: "Senha"}
"Password and devices": {ru: "Пароль и устройства", pt: "Senha e dispositivos"}
"People join by invitation. To let anyone sign up, set PATCHBAY_SIGNUP to open.": {ru: "Люди присоединяются по приглашениям. Чтобы открыть регистрацию всем, задайте PATCHBAY_SIGNUP=open.", pt: "As pessoas entram por convite. Para abrir o cadastro a todos, defina PATCHBAY_SIGNUP como open."}
"Profile": {ru: "Профиль", pt: "Perfil"}
"Programs that use it stop working at once.": {ru: "Программы, которые им пользуются, сразу перестанут работать.", pt: "Os programas que o usam param de funcionar na hora."}
"Public address": {ru: "Публичный адрес", pt: "Endereço público"}
"Remove %s from the workspace?": {ru: "Исключить %s из пространства?", pt: "Remover %s do espaço?"}
"Removed %s from the workspace.": {ru: "Участник %s исключён из пространства.", pt: "Removeu %s do espaço."}
"Remove|a member": {ru: "Исключить", pt: "Remover"}
"Renamed the workspace from %q to %q.": {ru: "Пространство %q переименовано в %q.", pt: "Renomeou o espaço de %q para %q."}
"Requests come through a proxy at %s that is not trusted, so all visitors look like one. If it is yours, add it to PATCHBAY_TRUSTED_PROXIES.": {ru: "Запросы идут через недоверенный прокси %s, поэтому все посетители выглядят как один. Если он ваш, добавьте его в PATCHBAY_TRUSTED_PROXIES.", pt: "As requisições passam por um proxy não confiável em %s, então todos os visitantes parecem um só. Se ele for seu, inclua-o em PATCHBAY_TRUSTED_PROXIES."}
"Reset your Patchbay password": {ru: "Сброс пароля в Patchbay", pt: "Redefina sua senha do Patchbay"}
"Reset your password": {ru: "Сброс пароля", pt: "Redefina sua senha"}
"Revoke": {ru: "Отозвать", pt: "Revogar"}
"Revoke the token %q?": {ru: "Отозвать токен %q?", pt: "Revogar o token %q?"}
"Revoke this invitation?": {ru: "Отозвать это приглашение?", pt: "Revogar este convite?"}
"Revoked an invitation.": {ru: "Приглашение отозвано.", pt: "Revogou um convite."}
"Role": {ru: "Роль", pt: "Papel"}
"Role of %s": {ru: "Роль участника %s", pt: "Papel de %s"}
"Save": {ru: "Сохранить", pt: "Salvar"}
"Save and check": {ru: "Сохранить и проверить", pt: "Salvar e verificar"}
"Save the key": {ru: "Сохраните ключ", pt: "Guarde a chave"}
"Send a link to confirm it": {ru: "Отправить ссылку для подтверждения", pt: "Enviar link de confirmação"}
"Send a new code": {ru: "Отправить новый код", pt: "Enviar um novo código"}
"Send it again, or to another address": {ru: "Отправить ещё раз или на другой адрес", pt: "Enviar de novo ou para outro endereço"}
"Send it to one person. It works once, for 7 days, and is not shown again.": {ru: "Отправьте её одному человеку. Она сработает один раз, действует 7 дней и больше показана не будет.", pt: "Envie para uma pessoa. Ele funciona uma vez, vale por 7 dias e não será mostrado de novo."}
"Send me a link": {ru: "Отправить мне ссылку", pt: "Enviar um link para mim"}
"Send me a test": {ru: "Отправить мне проверочное письмо", pt: "Enviar um teste para mim"}
"Set the password": {ru: "Задать пароль", pt: "Definir a senha"}
"Sign in": {ru: "Войти", pt: "Entrar"}
"Sign-up is open, but its codes cannot be sent without a mail server.": {ru: "Регистрация открыта, но без почтового сервера коды отправить нельзя.", pt: "O cadastro está aberto, mas sem um servidor de e-mail os códigos não podem ser enviados."}
"Signed-in devices": {ru: "Устройства, где выполнен вход", pt: "Dispositivos conectados"}
"Signing in with Google did not work. Try again, or use your password.": {ru: "Войти через Google не получилось. Попробуйте снова или введите пароль.", pt: "Não foi possível entrar com o Google. Tente de novo ou use sua senha."}
"Signing in with Google is on.": {ru: "Вход через Google включён.", pt: "Entrar com o Google está ativado."}
"Signing in with Google was cancelled.": {ru: "Вход через Google отменён.", pt: "A entrada com o Google foi cancelada."}
"Six-digit code": {ru: "Код из шести цифр", pt: "Código de seis dígitos"}
"Someone tried to sign up with this address, which already has an account. If you have lost its password, reset it here:": {ru: "Кто-то пытался зарегистрироваться с этим адресом, но аккаунт с ним уже есть. Если вы забыли пароль, сбросьте его здесь:", pt: "Alguém tentou se cadastrar com este endereço, que já tem uma conta. Se você perdeu a senha, redefina-a aqui:"}
"Something answers at this address, but not this server. Check the domain, http or https, and your proxy.": {ru: "По этому адресу отвечает не этот сервер. Проверьте домен, http или https и свой прокси.", pt: "Algo responde neste endereço, mas não é este servidor. Confira o domínio, http ou https e seu proxy."}
"The account %s now uses the address %s.": {ru: "Аккаунт %s теперь использует адрес %s.", pt: "A conta %s agora usa o endereço %s."}
"The address answers, and it is this very server.": {ru: "Адрес отвечает, и это именно этот сервер.", pt: "O endereço responde, e é este mesmo servidor."}
"The device is signed out.": {ru: "На устройстве выполнен выход.", pt: "O dispositivo foi desconectado."}
"The invitation is revoked.": {ru: "Приглашение отозвано.", pt: "O convite foi revogado."}
"The mail server did not take the message.": {ru: "Почтовый сервер не принял письмо.", pt: "O servidor de e-mail não aceitou a mensagem."}
"The mail server took a test message for %s.": {ru: "Почтовый сервер принял проверочное письмо для %s.", pt: "O servidor de e-mail aceitou uma mensagem de teste para %s."}
"The member is removed.": {ru: "Участник исключён.", pt: "O membro foi removido."}
"The passwords and tokens of your connections are encrypted with this key. Backups do not hold it, and cannot be restored without it. Keep a copy away from this server, such as in a password manager.": {ru: "Этим ключом зашифрованы пароли и токены ваших подключений. В резервных копиях его нет, и без него их не восстановить. Храните копию отдельно от сервера, например в менеджере паролей.", pt: "As senhas e os tokens das suas conexões são criptografados com esta chave. Os backups não a contêm e não podem ser restaurados sem ela. Guarde uma cópia fora deste servidor, por exemplo em um gerenciador de senhas."}
"The public address is set by PATCHBAY_DOMAIN or PATCHBAY_PUBLIC_URL, and can be changed only there.": {ru: "Публичный адрес задан в PATCHBAY_DOMAIN или PATCHBAY_PUBLIC_URL, и изменить его можно только там.", pt: "O endereço público é definido por PATCHBAY_DOMAIN ou PATCHBAY_PUBLIC_URL e só pode ser alterado lá."}
"The role is changed.": {ru: "Роль изменена.", pt: "O papel foi alterado."}
"The token is revoked.": {ru: "Токен отозван.", pt: "O token foi revogado."}
"The username, e-mail or password is wrong.": {ru: "Неверное имя пользователя, адрес почты или пароль.", pt: "O nome de usuário, o e-mail ou a senha está incorreto."}
"The workspace %q needs an owner. Make someone else an owner first.": {ru: "Пространству %q нужен владелец. Сначала назначьте владельцем кого-то ещё.", pt: "O espaço %q precisa de um proprietário. Antes, torne outra pessoa proprietária."}
"The workspace %q still has flows or connections. On its Team page, delete it or invite another owner.": {ru: "В пространстве %q ещё есть связки или подключения. На его странице «Команда» удалите его или пригласите другого владельца.", pt: "O espaço %q ainda tem fluxos ou conexões. Na página Equipe dele, exclua-o ou convide outro proprietário."}
"The workspace is deleted.": {ru: "Пространство удалено.", pt: "O espaço foi excluído."}
"The workspace is renamed.": {ru: "Пространство переименовано.", pt: "O espaço foi renomeado."}
"These settings apply to every workspace.": {ru: "Эти настройки действуют для всех пространств.", pt: "Estas configurações valem para todos os espaços."}
"They lose access at once. The flows and connections that they made keep working.": {ru: "Доступ пропадёт сразу. Созданные участником связки и подключения продолжат работать.", pt: "A pessoa perde o acesso na hora. Os fluxos e as conexões que ela criou continuam funcionando."}
"This code has expired. Ask for a new one.": {ru: "Срок действия кода истёк. Запросите новый.", pt: "Este código expirou. Peça um novo."}
"This code is wrong. Attempts left: %d.": {ru: "Неверный код. Осталось попыток: %d.", pt: "Código incorreto. Tentativas restantes: %d."}
"This device": {ru: "Это устройство", pt: "Este dispositivo"}
"This invitation has been used, revoked or has expired. Ask for a new link.": {ru: "Это приглашение использовано, отозвано или устарело. Попросите новую ссылку.", pt: "Este convite já foi usado, foi revogado ou expirou. Peça um novo link."}
"This is not the setup link. Use the one that the server printed when it started.": {ru: "Это не ссылка для настройки. Откройте ту, что сервер вывел при запуске.", pt: "Este não é o link de configuração. Use o que o servidor exibiu ao iniciar."}
"This link has been used or has expired. Ask for a new one.": {ru: "Эта ссылка использована или устарела. Запросите новую.", pt: "Este link já foi usado ou expirou. Peça um novo."}
"This link has been used, has expired or is for another account. Ask for a new one.": {ru: "Эта ссылка уже использована, устарела или выдана другому аккаунту. Запросите новую.", pt: "Este link já foi usado, expirou ou é de outra conta. Peça um novo."}
"This page is not on HTTPS, so others on the network could read your password.": {ru: "Страница открыта без HTTPS, поэтому другие в этой сети могут перехватить пароль.", pt: "Esta página não usa HTTPS, então outras pessoas na rede podem ler sua senha."}
"This removes your account and the workspaces that are yours alone. Shared workspaces keep running.": {ru: "Будут удалены ваш аккаунт и пространства, где кроме вас никого нет. Общие пространства продолжат работать.", pt: "Isso remove sua conta e os espaços que são só seus. Os espaços compartilhados continuam funcionando."}
"This server cannot send e-mail. Ask the person who runs it for help.": {ru: "Этот сервер не может отправлять письма. Обратитесь к его администратору.", pt: "Este servidor não envia e-mail. Peça ajuda a quem o administra."}
"This server has been set up. Sign in instead.": {ru: "Этот сервер уже настроен. Просто войдите.", pt: "Este servidor já foi configurado. Basta entrar."}
"This server has no account yet. Open the setup link that it printed when it started.": {ru: "На этом сервере ещё нет аккаунтов. Откройте ссылку для настройки, которую он вывел при запуске.", pt: "Este servidor ainda não tem contas. Abra o link de configuração que ele exibiu ao iniciar."}
"This server has not been set up yet.": {ru: "Этот сервер ещё не настроен.", pt: "Este servidor ainda não foi configurado."}
"This server sends no e-mail. Whoever runs it can print a reset link for you with this command:": {ru: "Этот сервер не отправляет писем. Его администратор может получить для вас ссылку для сброса такой командой:", pt: "Este servidor não envia e-mail. Quem o administra pode gerar um link de redefinição para você com este comando:"}
"This sign-in took too long, or began in another browser. Try again.": {ru: "Вход занял слишком много времени или начат в другом браузере. Попробуйте снова.", pt: "Esta entrada demorou demais ou começou em outro navegador. Tente de novo."}
"This signs %s out on every other device.": {ru: "На всех других устройствах будет выполнен выход из аккаунта %s.", pt: "Isso desconecta %s de todos os outros dispositivos."}
"This username is taken.": {ru: "Это имя пользователя занято.", pt: "Este nome de usuário já está em uso."}
"Time zone": {ru: "Часовой пояс", pt: "Fuso horário"}
"To offer signing in with Google, set PATCHBAY_GOOGLE_CLIENT_ID and PATCHBAY_GOOGLE_CLIENT_SECRET.": {ru: "Чтобы включить вход через Google, задайте PATCHBAY_GOOGLE_CLIENT_ID и PATCHBAY_GOOGLE_CLIENT_SECRET.", pt: "Para permitir entrar com o Google, defina PATCHBAY_GOOGLE_CLIENT_ID e PATCHBAY_GOOGLE_CLIENT_SECRET."}
"Token name": {ru: "Название токена", pt: "Nome do token"}
"Too many invitations are open. Revoke some first.": {ru: "Слишком много действующих приглашений. Сначала отзовите часть.", pt: "Há convites demais em aberto. Revogue alguns antes."}
"Too many wrong codes were entered. Ask for a new one.": {ru: "Слишком много неверных кодов. Запросите новый.", pt: "Foram digitados códigos errados demais. Peça um novo."}
"Type its name to confirm": {ru: "Для подтверждения введите его название", pt: "Digite o nome dele para confirmar"}
"Unknown browser": {ru: "Неизвестный браузер", pt: "Navegador desconhecido"}
"Use this address": {ru: "Использовать этот адрес", pt: "Usar este endereço"}
"Username": {ru: "Имя пользователя", pt: "Nome de usuário"}
"Username or e-mail": {ru: "Имя пользователя или почта", pt: "Nome de usuário ou e-mail"}
"Viewer": {ru: "Наблюдатель", pt: "Leitor"}
"We have written to %s. The code works for an hour.": {ru: "Мы отправили письмо на %s. Код действует час.", pt: "Escrevemos para %s. O código vale por uma hora."}
"Webhook addresses start with": {ru: "Адреса вебхуков начинаются с", pt: "Os endereços de webhook começam com"}
"Welcome to Patchbay": {ru: "Добро пожаловать в Patchbay", pt: "Boas-vindas ao Patchbay"}
"Where is this server?": {ru: "Где находится этот сервер?", pt: "Onde fica este servidor?"}
"Who changed what": {ru: "Кто что изменил", pt: "Quem alterou o quê"}
"Workspace name": {ru: "Название пространства", pt: "Nome do espaço"}
"You already have a Patchbay account": {ru: "У вас уже есть аккаунт Patchbay", pt: "Você já tem uma conta no Patchbay"}
"You are this server's only admin, so your account cannot be deleted.": {ru: "Вы единственный администратор сервера, поэтому ваш аккаунт удалить нельзя.", pt: "Você é o único administrador deste servidor, por isso sua conta não pode ser excluída."}
"You have %d tokens already. Revoke one first.": {ru: "У вас уже %d токенов. Сначала отзовите один.", pt: "Você já tem %d tokens. Revogue um antes."}
"You have left the workspace.": {ru: "Вы покинули пространство.", pt: "Você saiu do espaço."}
"You own as many workspaces as one account may.": {ru: "У вас уже столько пространств, сколько разрешено одному аккаунту.", pt: "Você já tem o máximo de espaços permitido por conta."}
"You will need a new invitation to come back.": {ru: "Чтобы вернуться, понадобится новое приглашение.", pt: "Você vai precisar de um novo convite para voltar."}
"Your Patchbay address has changed": {ru: "Ваш адрес в Patchbay изменён", pt: "Seu endereço no Patchbay mudou"}
"Your Patchbay code": {ru: "Ваш код для Patchbay", pt: "Seu código do Patchbay"}
"Your Patchbay server can send e-mail.": {ru: "Ваш сервер Patchbay может отправлять письма.", pt: "Seu servidor Patchbay consegue enviar e-mail."}
"Your account is deleted.": {ru: "Ваш аккаунт удалён.", pt: "Sua conta foi excluída."}
"Your account is updated.": {ru: "Аккаунт обновлён.", pt: "Sua conta foi atualizada."}
"Your browser did not keep the sign-in cookie. Allow cookies for this site, or open it by its https:// address, and sign in again.": {ru: "Браузер не сохранил cookie для входа. Разрешите cookie для этого сайта или откройте его по адресу с https:// и войдите снова.", pt: "Seu navegador não guardou o cookie de entrada. Permita cookies neste site, ou abra-o pelo endereço https://, e entre de novo."}
"Your new token": {ru: "Ваш новый токен", pt: "Seu novo token"}
"Your password is changed, and your other devices are signed out.": {ru: "Пароль изменён, на других устройствах выполнен выход.", pt: "Sua senha foi alterada, e os outros dispositivos foram desconectados."}
"Your username": {ru: "Ваше имя пользователя", pt: "Seu nome de usuário"}
"default|workspace": {ru: "Основное", pt: "Principal"}
"or|between ways to sign in": {ru: "или", pt: "ou"}
