# The frame of every page, and words that many pages use.
"API reference": {ru: "Справочник API", pt: "Referência da API"}
"Account": {ru: "Аккаунт", pt: "Conta"}
"Alerts": {ru: "Оповещения", pt: "Alertas"}
"Catalogue": {ru: "Каталог", pt: "Catálogo"}
"Connections": {ru: "Подключения", pt: "Conexões"}
"Copied": {ru: "Скопировано", pt: "Copiado"}
"Copy": {ru: "Копировать", pt: "Copiar"}
"Delivered": {ru: "Доставлено", pt: "Entregue"}
"Failed": {ru: "Ошибка", pt: "Falhou"}
"Filtered out": {ru: "Отфильтровано", pt: "Filtrado"}
"Flows": {ru: "Связки", pt: "Fluxos"}
"Go to the home page": {ru: "На главную", pt: "Ir para o início"}
"Held": {ru: "Отложено", pt: "Retido"}
"Home": {ru: "Главная", pt: "Início"}
"Language": {ru: "Язык", pt: "Idioma"}
"Main menu": {ru: "Главное меню", pt: "Menu principal"}
"New workspace": {ru: "Новое пространство", pt: "Novo espaço"}
"Outcome unknown": {ru: "Исход неизвестен", pt: "Resultado incerto"}
"Running": {ru: "Выполняется", pt: "Em execução"}
"Runs": {ru: "Запуски", pt: "Execuções"}
"Server": {ru: "Сервер", pt: "Servidor"}
"Sign in, or send a valid API token.": {ru: "Войдите или передайте действующий токен API.", pt: "Entre ou envie um token de API válido."}
"Sign out": {ru: "Выйти", pt: "Sair"}
"Skip to content": {ru: "Перейти к содержимому", pt: "Pular para o conteúdo"}
"Skipped": {ru: "Пропущено", pt: "Ignorado"}
"Something needs correcting.": {ru: "Нужно кое-что исправить.", pt: "Há algo a corrigir."}
"Something went wrong inside Patchbay.": {ru: "Внутри Patchbay что-то пошло не так.", pt: "Algo deu errado dentro do Patchbay."}
"Team": {ru: "Команда", pt: "Equipe"}
"The cursor is not one that this list gave; start again without it.": {ru: "Этот курсор выдан не этим списком; начните заново без него.", pt: "Este cursor não veio desta lista; recomece sem ele."}
"The form could not be read; it may be too large.": {ru: "Не удалось прочитать форму; возможно, она слишком большая.", pt: "Não foi possível ler o formulário; ele pode ser grande demais."}
"The query is not valid UTF-8 text.": {ru: "Запрос не является текстом в UTF-8.", pt: "A consulta não é um texto UTF-8 válido."}
"There is nothing at this address.": {ru: "По этому адресу ничего нет.", pt: "Não há nada neste endereço."}
"This form was sent from another site, so nothing was done.": {ru: "Форма отправлена с другого сайта, поэтому ничего не сделано.", pt: "O formulário foi enviado de outro site, por isso nada foi feito."}
"Too many tries. Wait %d min, then try again.": {ru: "Слишком много попыток. Подождите %d мин и попробуйте снова.", pt: "Tentativas demais. Aguarde %d min e tente de novo."}
"Waiting": {ru: "В очереди", pt: "Na fila"}
"Your role does not allow this.": {ru: "Ваша роль этого не позволяет.", pt: "Seu papel não permite isso."}
