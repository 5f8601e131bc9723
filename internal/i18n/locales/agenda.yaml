"%q belongs to the series, not to one occurrence.": {ru: "%q относится ко всей серии, а не к одной дате.", pt: "%q pertence à série, e não a uma ocorrência."}
"%q cannot change while the trigger of the flow %q names this calendar.": {ru: "%q нельзя изменить, пока этот календарь указан в триггере связки %q.", pt: "%q não pode mudar enquanto o gatilho do fluxo %q citar este calendário."}
"%q is cancelled; bring it back to change it.": {ru: "%q: эта дата отменена; чтобы изменить её, сначала верните её.", pt: "%q está cancelada; restaure-a para alterá-la."}
"%q is not one of this activity's; it may have been moved meanwhile.": {ru: "%q: у этого дела нет такой даты; возможно, его уже перенесли.", pt: "%q não pertence a esta atividade; ela pode ter sido remarcada."}
"%q is not that of an activity in this workspace.": {ru: "%q: в этом пространстве нет такого дела.", pt: "%q não é de uma atividade deste espaço."}
"%q is not the name of one of this workspace's calendars.": {ru: "%q: в этом пространстве нет календаря с таким названием.", pt: "%q não é o nome de um calendário deste espaço."}
"%q is required.": {ru: "Заполните поле %q.", pt: "%q é obrigatório."}
"%q must be a Google Calendar or CalDAV connection of this workspace.": {ru: "%q: нужно подключение Google Календаря или CalDAV из этого пространства.", pt: "%q deve ser uma conexão do Google Agenda ou CalDAV deste espaço."}
"%q must be after the start.": {ru: "%q должно быть позже начала.", pt: "%q deve ser depois do início."}
"%q must be between the years 1 and 9999.": {ru: "%q: год должен быть от 1 до 9999.", pt: "%q deve estar entre os anos 1 e 9999."}
"%q must be more than dots.": {ru: "%q не может состоять из одних точек.", pt: "%q não pode ter apenas pontos."}
"%q must not be before the start.": {ru: "%q не может быть раньше начала.", pt: "%q não pode ser antes do início."}
"A calendar is linked through this connection. Unlink it first.": {ru: "Через это подключение связан календарь. Сначала отвяжите его.", pt: "Há um calendário vinculado por esta conexão. Desvincule-o primeiro."}
"A calendar with a remote also needs a connection.": {ru: "Календарю с remote нужно указать и connection.", pt: "Um calendário com remote também precisa de connection."}
"Changes are kept on both sides, and will be merged once the cause is gone.": {ru: "Изменения с обеих сторон сохранены и объединятся, когда причина будет устранена.", pt: "As alterações ficam guardadas dos dois lados e serão combinadas quando a causa for resolvida."}
"Confirmed the deletion of events in the calendar %q.": {ru: "Подтверждено удаление событий в календаре %q.", pt: "Confirmou a exclusão de eventos no calendário %q."}
"Deleted the calendar %q.": {ru: "Удалён календарь %q.", pt: "Excluiu o calendário %q."}
"Made a new feed link for the calendar %q.": {ru: "Создана новая ссылка для подписки на календарь %q.", pt: "Criou um novo link de assinatura para o calendário %q."}
"Many events have vanished there at once. Open the calendars to put them back, or to cancel them here too.": {ru: "Там разом исчезло много событий. Откройте календари, чтобы вернуть их или отменить и здесь.", pt: "Muitos eventos sumiram de lá de uma vez. Abra os calendários para devolvê-los ou cancelá-los aqui também."}
"Most of the linked calendar's events have vanished. Nothing is cancelled here until someone confirms it.": {ru: "Из связанного календаря пропала большая часть событий. Здесь ничего не отменится, пока кто-нибудь это не подтвердит.", pt: "A maior parte dos eventos do calendário vinculado sumiu. Nada será cancelado aqui até que alguém confirme."}
"Put back the deleted events of the calendar %q.": {ru: "Возвращены удалённые события календаря %q.", pt: "Devolveu os eventos excluídos do calendário %q."}
"Revoked the feed link of the calendar %q.": {ru: "Отозвана ссылка для подписки на календарь %q.", pt: "Revogou o link de assinatura do calendário %q."}
"Saved the calendar %q.": {ru: "Сохранён календарь %q.", pt: "Salvou o calendário %q."}
"The calendar %q is already linked to this one.": {ru: "С этим календарём уже связан календарь %q.", pt: "O calendário %q já está vinculado a este."}
"The calendar “%s” is in sync again.": {ru: "Календарь «%s» снова синхронизируется.", pt: "O calendário “%s” voltou a sincronizar."}
"The calendar “%s” is not in sync.": {ru: "Календарь «%s» не синхронизируется.", pt: "O calendário “%s” não está sincronizado."}
"The event %q is not between the years 1 and 9999.": {ru: "Событие %q выходит за пределы 1–9999 годов.", pt: "O evento %q não está entre os anos 1 e 9999."}
"The event keeps changing in the linked calendar.": {ru: "Событие в связанном календаре всё время меняется.", pt: "O evento não para de mudar no calendário vinculado."}
"The event's dates or its name at the provider cannot be stored.": {ru: "Даты события или его идентификатор в сервисе невозможно сохранить.", pt: "As datas do evento, ou o seu identificador no serviço, não podem ser guardados."}
"The linked calendar has this event under another name, and it cannot be read.": {ru: "В связанном календаре это событие хранится под другим именем, и прочитать его не удаётся.", pt: "O calendário vinculado tem este evento com outro nome, e não é possível lê-lo."}
"The linked calendar keeps turning this change down, though the event has not changed there.": {ru: "Связанный календарь раз за разом отклоняет это изменение, хотя событие в нём не менялось.", pt: "O calendário vinculado continua recusando esta alteração, embora o evento não tenha mudado lá."}
"The linked calendar refuses to bring the event back.": {ru: "Связанный календарь не даёт восстановить событие.", pt: "O calendário vinculado se recusa a restaurar o evento."}
"There is already a calendar named %q.": {ru: "Календарь с названием %q уже есть.", pt: "Já existe um calendário chamado %q."}
"The event %q has more than %d MB of text.": {ru: "В событии %q больше %d МБ текста.", pt: "O evento %q tem mais de %d MB de texto."}
