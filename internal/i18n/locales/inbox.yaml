# The anonymous inbox.
"%q can only be set to false.":
  ru: "В поле %q можно передать только false."
  pt: "%q só pode ser definido como false."
"%q is too large: the limit is about 250 KB.":
  ru: "Файл в поле %q слишком велик: предел — около 250 КБ."
  pt: "%q é grande demais: o limite é de cerca de 250 KB."
"%q is too long: the limit is %d characters, and it has %d.":
  ru: "Текст в поле %q слишком длинный. Предел в символах: %d, сейчас: %d."
  pt: "O texto de %q é longo demais: o limite é de %d caracteres, e ele tem %d."
"%q is too short: it takes %d to %d characters.":
  ru: "Текст в поле %q слишком короткий: нужно от %d до %d символов."
  pt: "O texto de %q é curto demais: use de %d a %d caracteres."
"%q must be a PNG, JPEG or WebP picture.":
  ru: "В поле %q нужна картинка PNG, JPEG или WebP."
  pt: "%q deve ser uma imagem PNG, JPEG ou WebP."
"%q must be a time of day such as 22:00.":
  ru: "В поле %q нужно время, например 22:00."
  pt: "%q deve ser um horário, como 22:00."
"%q must be all, unread, starred, answered, archived or quarantined.":
  ru: "В поле %q допустимы all, unread, starred, answered, archived или quarantined."
  pt: "%q deve ser all, unread, starred, answered, archived ou quarantined."
"%q must be at most %d pixels on each side.":
  ru: "Картинка в поле %q должна быть не больше %d пикселей по каждой стороне."
  pt: "%q deve ter no máximo %d pixels de cada lado."
"%q must be instant, daily or off.":
  ru: "В поле %q допустимы instant, daily или off."
  pt: "%q deve ser instant, daily ou off."
"%q must be json or csv.":
  ru: "В поле %q допустимы json или csv."
  pt: "%q deve ser json ou csv."
"%q must be read, unread, star, unstar, archive, unarchive, release or delete.":
  ru: "В поле %q допустимы read, unread, star, unstar, archive, unarchive, release или delete."
  pt: "%q deve ser read, unread, star, unstar, archive, unarchive, release ou delete."
"%q must be relaxed, balanced or strict.":
  ru: "В поле %q допустимы relaxed, balanced или strict."
  pt: "%q deve ser relaxed, balanced ou strict."
"%q must be the 64-character hash that a message carries.":
  ru: "В поле %q нужен 64-значный хеш из сообщения."
  pt: "%q deve ser o hash de 64 caracteres de uma mensagem."
"%q takes up to %d words or phrases, each of up to %d characters.":
  ru: "В поле %q помещается до %d слов или фраз, каждая до %d символов."
  pt: "%q aceita até %d palavras ou frases, cada uma com até %d caracteres."
"10 to 300 characters. No name and no sign-up.":
  ru: "От 10 до 300 символов. Без имени и регистрации."
  pt: "De 10 a 300 caracteres. Sem nome e sem cadastro."
"A draft could not be written just now. Try again, or write the reply yourself.":
  ru: "Сейчас не удалось подготовить черновик. Попробуйте ещё раз или напишите ответ сами."
  pt: "Não foi possível criar um rascunho agora. Tente de novo ou escreva você mesmo a resposta."
"A card with the message and its answer":
  ru: "Карточка с сообщением и ответом"
  pt: "Um cartão com a mensagem e a resposta"
"Accept messages":
  ru: "Принимать сообщения"
  pt: "Aceitar mensagens"
"Advice":
  ru: "Совет"
  pt: "Conselho"
"All messages":
  ru: "Все"
  pt: "Todas"
"An export has your messages and answers, and nothing about their senders.":
  ru: "В выгрузке будут сообщения и ответы, но ничего об отправителях."
  pt: "A exportação traz suas mensagens e respostas, e nada sobre os remetentes."
"Anonymous message":
  ru: "Анонимное сообщение"
  pt: "Mensagem anônima"
"Anonymous messages are arriving through a proxy that Patchbay does not trust, so their senders cannot be blocked. Set PATCHBAY_TRUSTED_PROXIES to the proxy's address, and have it send X-Forwarded-For.":
  ru: "Анонимные сообщения приходят через прокси, которому Patchbay не доверяет, поэтому отправителей нельзя блокировать. Укажите адрес прокси в PATCHBAY_TRUSTED_PROXIES и настройте в нём заголовок X-Forwarded-For."
  pt: "As mensagens anônimas chegam por um proxy em que o Patchbay não confia, por isso não é possível bloquear remetentes. Defina PATCHBAY_TRUSTED_PROXIES com o endereço do proxy e faça-o enviar X-Forwarded-For."
"Answered":
  ru: "С ответом"
  pt: "Respondidas"
"Archive":
  ru: "В архив"
  pt: "Arquivar"
"Archived":
  ru: "Архив"
  pt: "Arquivadas"
"Balanced: also insults and spam":
  ru: "Обычно: ещё оскорбления и спам"
  pt: "Equilibrado: também insultos e spam"
"Block":
  ru: "Заблокировать"
  pt: "Bloquear"
"Block the sender":
  ru: "Заблокировать отправителя"
  pt: "Bloquear o remetente"
"Block this sender?":
  ru: "Заблокировать этого отправителя?"
  pt: "Bloquear este remetente?"
"Blocked senders":
  ru: "Заблокированные отправители"
  pt: "Remetentes bloqueados"
"Blunt messages stay blurred until you choose to read them.":
  ru: "Резкие сообщения размыты, пока вы не решите их прочитать."
  pt: "Mensagens duras ficam desfocadas até você decidir ler."
"Blur spicy messages":
  ru: "Размывать резкие сообщения"
  pt: "Desfocar mensagens ácidas"
"Change the username in your link":
  ru: "Изменить имя пользователя в ссылке"
  pt: "Mudar o nome de usuário do seu link"
"Curious":
  ru: "Вопрос"
  pt: "Curiosa"
"Delete":
  ru: "Удалить"
  pt: "Excluir"
"Delete all messages":
  ru: "Удалить все сообщения"
  pt: "Excluir todas as mensagens"
"Delete the selected messages?":
  ru: "Удалить выбранные сообщения?"
  pt: "Excluir as mensagens selecionadas?"
"Delete this message?":
  ru: "Удалить это сообщение?"
  pt: "Excluir esta mensagem?"
"Display name":
  ru: "Имя на странице"
  pt: "Nome de exibição"
"Download for printing":
  ru: "Скачать для печати"
  pt: "Baixar para imprimir"
"Download the card":
  ru: "Скачать карточку"
  pt: "Baixar o cartão"
"Draft a reply":
  ru: "Предложить ответ"
  pt: "Rascunhar uma resposta"
"Everyone will see the message and your answer. The sender can read an answer only there.":
  ru: "Сообщение и ваш ответ увидят все. Отправитель может прочитать ответ только там."
  pt: "Todos verão a mensagem e a sua resposta. O remetente só consegue ler a resposta lá."
"Get your link":
  ru: "Получить ссылку"
  pt: "Pegar meu link"
"How your link looks in a chat":
  ru: "Как ссылка выглядит в чате"
  pt: "Como seu link aparece em uma conversa"
"If the answer is published, it will appear on this page.":
  ru: "Если ответ опубликуют, он появится на этой странице."
  pt: "Se a resposta for publicada, ela aparecerá nesta página."
"Inbox":
  ru: "Входящие"
  pt: "Caixa de entrada"
"Insults, threats and spam are concealed and cause no alert. The filter can be wrong, so look in now and then.":
  ru: "Оскорбления, угрозы и спам скрываются и не вызывают оповещений. Фильтр может ошибаться, поэтому иногда заглядывайте в карантин."
  pt: "Insultos, ameaças e spam ficam ocultos e não geram alertas. O filtro pode errar, então confira de vez em quando."
"Let it in":
  ru: "Выпустить"
  pt: "Liberar"
"Mark as read":
  ru: "Отметить прочитанным"
  pt: "Marcar como lida"
"Mark as unread":
  ru: "Отметить непрочитанным"
  pt: "Marcar como não lida"
"May hurt":
  ru: "Может задеть"
  pt: "Pode magoar"
"Messages":
  ru: "Сообщения"
  pt: "Mensagens"
"Messages deleted: %d.":
  ru: "Удалено сообщений: %d."
  pt: "Mensagens excluídas: %d."
"Messages from their network will be dropped, and they will not be told. Others on that network, such as an office, are blocked too.":
  ru: "Сообщения из его сети будут отбрасываться, и он об этом не узнает. Блокировка коснётся и других людей в той же сети, например в офисе."
  pt: "As mensagens da rede dessa pessoa serão descartadas, sem aviso. Outras pessoas na mesma rede, como a de um escritório, também serão bloqueadas."
"Muted words":
  ru: "Стоп-слова"
  pt: "Palavras silenciadas"
"New messages have arrived":
  ru: "Пришли новые сообщения"
  pt: "Chegaram novas mensagens"
"Newest messages":
  ru: "К новым"
  pt: "Mais recentes"
"No messages here":
  ru: "Здесь нет сообщений"
  pt: "Nenhuma mensagem aqui"
"No messages match":
  ru: "Ничего не найдено"
  pt: "Nenhuma mensagem encontrada"
"No messages yet":
  ru: "Сообщений пока нет"
  pt: "Ainda não há mensagens"
"No name and no sign-up.":
  ru: "Без имени и регистрации."
  pt: "Sem nome e sem cadastro."
"Nobody is blocked. To block a sender, open their message.":
  ru: "Никто не заблокирован. Чтобы заблокировать отправителя, откройте его сообщение."
  pt: "Ninguém está bloqueado. Para bloquear um remetente, abra a mensagem dele."
"Not sure what to ask?":
  ru: "Не знаете, что спросить?"
  pt: "Não sabe o que perguntar?"
"Older messages":
  ru: "Более ранние"
  pt: "Mais antigas"
"On this server, the text is also checked for abuse by an AI service.":
  ru: "На этом сервере текст также проверяет на оскорбления сервис ИИ."
  pt: "Neste servidor, um serviço de IA também verifica se o texto é abusivo."
"One word or phrase a line. A message that has one always goes to quarantine.":
  ru: "По одному слову или фразе в строке. Сообщение с ними всегда попадает в карантин."
  pt: "Uma palavra ou frase por linha. A mensagem que tiver alguma sempre vai para a quarentena."
"Open the message":
  ru: "Открыть"
  pt: "Abrir"
"Patchbay does not store or log your IP address or browser. Whoever runs this server can still read messages, could record addresses outside Patchbay, and could work out an address from the code with the server's key. The recipient may be that person.":
  ru: "Patchbay не сохраняет и не пишет в журнал ваш IP-адрес и браузер. Но владелец сервера может читать сообщения, записывать адреса вне Patchbay и подобрать адрес по коду с помощью ключа сервера. Получатель может оказаться этим владельцем."
  pt: "O Patchbay não guarda nem registra seu endereço IP ou navegador. Mesmo assim, quem administra este servidor pode ler as mensagens, registrar endereços fora do Patchbay e deduzir um endereço a partir do código com a chave do servidor. O destinatário pode ser essa pessoa."
"Picture":
  ru: "Фото"
  pt: "Foto"
"Private answer":
  ru: "Ответ не опубликован"
  pt: "Resposta privada"
"Prompt":
  ru: "Обращение к посетителям"
  pt: "Chamada"
"Publish answers by default":
  ru: "Публиковать ответы по умолчанию"
  pt: "Publicar respostas por padrão"
"Publish on my page":
  ru: "Опубликовать на моей странице"
  pt: "Publicar na minha página"
"Published":
  ru: "Опубликовано"
  pt: "Publicada"
"Published answers":
  ru: "Опубликованные ответы"
  pt: "Respostas publicadas"
"Published answers go too. This cannot be undone.":
  ru: "Опубликованные ответы тоже исчезнут. Отменить это нельзя."
  pt: "As respostas publicadas também somem. Não é possível desfazer."
"QR code":
  ru: "QR-код"
  pt: "Código QR"
"Quarantine":
  ru: "Карантин"
  pt: "Quarentena"
"Quarantine abuse":
  ru: "Отправлять оскорбления в карантин"
  pt: "Pôr abusos em quarentena"
"Quarantined":
  ru: "В карантине"
  pt: "Em quarentena"
"Relaxed: threats and the worst abuse":
  ru: "Мягко: угрозы и самые грубые оскорбления"
  pt: "Leve: ameaças e os piores abusos"
"Release this message from quarantine before you publish it.":
  ru: "Чтобы опубликовать сообщение, сначала выпустите его из карантина."
  pt: "Libere esta mensagem da quarentena antes de publicar."
"Remove the answer":
  ru: "Удалить ответ"
  pt: "Remover a resposta"
"Remove the picture":
  ru: "Удалить фото"
  pt: "Remover a foto"
"Reveal this message":
  ru: "Показать сообщение"
  pt: "Mostrar esta mensagem"
"Safety":
  ru: "Защита"
  pt: "Proteção"
"Save the answer":
  ru: "Сохранить ответ"
  pt: "Salvar a resposta"
"Save the words":
  ru: "Сохранить слова"
  pt: "Salvar as palavras"
"Saved.":
  ru: "Сохранено."
  pt: "Salvo."
"Search":
  ru: "Найти"
  pt: "Buscar"
"Search messages and answers":
  ru: "Поиск по сообщениям и ответам"
  pt: "Buscar mensagens e respostas"
"See your public page":
  ru: "Открыть публичную страницу"
  pt: "Ver sua página pública"
"Select at least one message, and at most %d.":
  ru: "Выберите хотя бы одно сообщение, но не больше %d."
  pt: "Selecione pelo menos uma mensagem e no máximo %d."
"Select the message of %s":
  ru: "Выбрать сообщение от %s"
  pt: "Selecionar a mensagem de %s"
"Select this page":
  ru: "Выбрать все на странице"
  pt: "Selecionar esta página"
"Send anonymously":
  ru: "Отправить анонимно"
  pt: "Enviar anonimamente"
"Send me an anonymous message!":
  ru: "Напишите мне анонимно!"
  pt: "Mande uma mensagem anônima para mim!"
"Sender blocked":
  ru: "Отправитель заблокирован"
  pt: "Remetente bloqueado"
"Settings":
  ru: "Настройки"
  pt: "Configurações"
"Share":
  ru: "Поделиться"
  pt: "Compartilhar"
"Share your link, and anyone can write to you anonymously.":
  ru: "Поделитесь ссылкой, и любой сможет написать вам анонимно."
  pt: "Compartilhe seu link, e qualquer pessoa poderá escrever para você anonimamente."
"Show the prompt on my page":
  ru: "Показывать обращение на моей странице"
  pt: "Mostrar a chamada na minha página"
"Spam":
  ru: "Спам"
  pt: "Spam"
"Spicy":
  ru: "Резкое"
  pt: "Ácida"
"Star":
  ru: "В избранное"
  pt: "Favoritar"
"Starred":
  ru: "Избранные"
  pt: "Favoritas"
"Strict: also borderline messages":
  ru: "Строго: ещё и спорные сообщения"
  pt: "Rigoroso: também mensagens duvidosas"
"Suggest questions":
  ru: "Подсказывать вопросы"
  pt: "Sugerir perguntas"
"Sweet":
  ru: "Приятное"
  pt: "Carinhosa"
"Take out of the archive":
  ru: "Вернуть из архива"
  pt: "Desarquivar"
"Tell visitors what you would like to hear about.":
  ru: "Расскажите посетителям, о чём вы хотите услышать."
  pt: "Diga aos visitantes sobre o que você quer ouvir."
"Thank you for stopping by. Please come back later.":
  ru: "Спасибо, что заглянули. Пожалуйста, зайдите позже."
  pt: "Agradecemos a visita. Volte mais tarde."
"The answer is on your public page.":
  ru: "Ответ опубликован на вашей странице."
  pt: "A resposta está na sua página pública."
"The answer is saved. Only you can see it.":
  ru: "Ответ сохранён. Его видите только вы."
  pt: "A resposta foi salva. Só você pode vê-la."
"The message stays in your inbox, and leaves your public page.":
  ru: "Сообщение останется во входящих и исчезнет с публичной страницы."
  pt: "A mensagem fica na caixa de entrada e sai da página pública."
"The recipient sees your text, when you sent it, and a code that is the same for all your messages to them from one network. It lets them block you. They do not see your name, IP address, browser or account, even if you are signed in.":
  ru: "Получатель видит текст, время отправки и код, одинаковый для всех ваших сообщений ему из одной сети. По этому коду вас можно заблокировать. Ваше имя, IP-адрес, браузер и аккаунт он не видит, даже если вы вошли в систему."
  pt: "O destinatário vê seu texto, o horário do envio e um código, igual em todas as mensagens que você manda a ele de uma mesma rede. Com esse código ele pode bloquear você. Ele não vê seu nome, endereço IP, navegador ou conta, mesmo que você tenha entrado."
"There is no inbox with this name.":
  ru: "Страницы с таким именем нет."
  pt: "Não há caixa de entrada com este nome."
"They will be able to write to you again.":
  ru: "Они снова смогут вам писать."
  pt: "Eles poderão escrever para você de novo."
"This inbox is not taking messages right now.":
  ru: "Сейчас здесь не принимают сообщения."
  pt: "Esta caixa de entrada não está aceitando mensagens agora."
"This inbox is taking a break":
  ru: "Приём сообщений на паузе"
  pt: "Esta caixa de entrada está em pausa"
"This includes the archive, the quarantine and published answers. You will have 10 seconds to undo it.":
  ru: "Включая архив, карантин и опубликованные ответы. На отмену будет 10 секунд."
  pt: "Isso inclui as arquivadas, a quarentena e as respostas publicadas. Você terá 10 segundos para desfazer."
"This server is not set up to draft replies.":
  ru: "На этом сервере не настроены черновики ответов."
  pt: "Este servidor não está configurado para rascunhar respostas."
"Threat":
  ru: "Угроза"
  pt: "Ameaça"
"Too many messages have come in a short time. Send this one in %d min.": {ru: "За короткое время пришло слишком много сообщений. Отправьте это через %d мин.", pt: "Chegaram mensagens demais em pouco tempo. Envie esta daqui a %d min."}
"Try other words or another filter.":
  ru: "Попробуйте другие слова или другой фильтр."
  pt: "Tente outras palavras ou outro filtro."
"Unblock":
  ru: "Разблокировать"
  pt: "Desbloquear"
"Unblock everyone":
  ru: "Разблокировать всех"
  pt: "Desbloquear todos"
"Undo":
  ru: "Отменить"
  pt: "Desfazer"
"Unread":
  ru: "Непрочитанные"
  pt: "Não lidas"
"Visitors get a few ideas under the form.":
  ru: "Под формой посетители увидят несколько идей."
  pt: "Os visitantes veem algumas ideias abaixo do formulário."
"What are you working on right now?":
  ru: "Над чем вы сейчас работаете?"
  pt: "Em que você está trabalhando agora?"
"What are your plans for the coming year?":
  ru: "Какие у вас планы на ближайший год?"
  pt: "Quais são seus planos para o próximo ano?"
"What do people often get wrong about your work?":
  ru: "Что люди часто не понимают в вашей работе?"
  pt: "O que as pessoas costumam entender errado sobre o seu trabalho?"
"What have you changed your mind about lately?":
  ru: "О чём вы недавно изменили мнение?"
  pt: "Sobre o que você mudou de ideia ultimamente?"
"What is one thing you would like to get better at?":
  ru: "Что вам хотелось бы делать лучше?"
  pt: "Em que você gostaria de melhorar?"
"What is the best advice you have been given?":
  ru: "Какой лучший совет вам давали?"
  pt: "Qual foi o melhor conselho que você já recebeu?"
"What made you smile this week?":
  ru: "Что порадовало вас на этой неделе?"
  pt: "O que fez você sorrir esta semana?"
"What to quarantine":
  ru: "Что отправлять в карантин"
  pt: "O que pôr em quarentena"
"What would you do differently if you started again?":
  ru: "Что бы вы сделали иначе, если бы начинали заново?"
  pt: "O que você faria diferente se começasse de novo?"
"Which decision are you most proud of?":
  ru: "Каким решением вы гордитесь больше всего?"
  pt: "De qual decisão você mais se orgulha?"
"While this is off, visitors see a polite notice and your published answers.":
  ru: "Пока это выключено, посетители видят вежливое объявление и опубликованные ответы."
  pt: "Enquanto estiver desligado, os visitantes veem um aviso gentil e suas respostas publicadas."
"Who can learn what about you":
  ru: "Кто и что может о вас узнать"
  pt: "Quem pode saber o quê sobre você"
"Write an answer":
  ru: "Ответить"
  pt: "Responder"
"Write another":
  ru: "Написать ещё"
  pt: "Escrever outra"
"Write to %s anonymously":
  ru: "%s: написать анонимно"
  pt: "Escreva anonimamente para %s"
"You can still keep any answer private.":
  ru: "Любой ответ всё равно можно не публиковать."
  pt: "Você ainda pode manter qualquer resposta privada."
"Your answer":
  ru: "Ваш ответ"
  pt: "Sua resposta"
"Your data":
  ru: "Ваши данные"
  pt: "Seus dados"
"Your inbox is paused, so visitors cannot write to you.":
  ru: "Приём на паузе, поэтому посетители не могут вам написать."
  pt: "Sua caixa de entrada está em pausa, e os visitantes não podem escrever."
"Your link":
  ru: "Ваша ссылка"
  pt: "Seu link"
"Your message":
  ru: "Ваше сообщение"
  pt: "Sua mensagem"
"Your message is sent":
  ru: "Сообщение отправлено"
  pt: "Sua mensagem foi enviada"
"Your message may be published with an answer, or passed to the recipient's e-mail and other services. What you write can itself give you away.":
  ru: "Ваше сообщение могут опубликовать с ответом или переслать на почту и в другие сервисы получателя. Выдать вас может и сам текст."
  pt: "Sua mensagem pode ser publicada com uma resposta ou repassada ao e-mail e a outros serviços do destinatário. O próprio texto pode revelar quem você é."
"Your messages are about to be deleted. Leaving this page cancels it.":
  ru: "Сообщения сейчас будут удалены. Если уйти со страницы, удаление отменится."
  pt: "Suas mensagens estão prestes a ser excluídas. Sair desta página cancela a exclusão."
"Your messages are under the other filters.":
  ru: "Ваши сообщения — в других фильтрах."
  pt: "Suas mensagens estão nos outros filtros."
"Many messages have come since this page was opened, so nothing was deleted. Reload it and try again.": {ru: "С тех пор как открыта эта страница, пришло много сообщений, поэтому ничего не удалено. Обновите её и повторите.", pt: "Chegaram muitas mensagens desde que esta página foi aberta, por isso nada foi excluído. Recarregue-a e tente de novo."}
