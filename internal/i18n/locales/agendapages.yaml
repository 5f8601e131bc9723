"%d changes waiting to be sent":
  en: ["%d change waiting to be sent", "%d changes waiting to be sent"]
  ru: ["%d изменение ждёт отправки", "%d изменения ждут отправки", "%d изменений ждут отправки"]
  pt: ["%d alteração aguardando envio", "%d alterações aguardando envio"]
"%d events have vanished from the linked calendar at once.":
  en: ["%d event has vanished from the linked calendar.", "%d events have vanished from the linked calendar at once."]
  ru: ["Из связанного календаря разом исчезло %d событие.", "Из связанного календаря разом исчезли %d события.", "Из связанного календаря разом исчезло %d событий."]
  pt: ["%d evento sumiu do calendário vinculado.", "%d eventos sumiram de uma vez do calendário vinculado."]
"%d events there cannot be read, and are left alone.":
  en: ["%d event there cannot be read, and is left alone.", "%d events there cannot be read, and are left alone."]
  ru: ["%d событие там не удаётся прочитать; оно оставлено как есть.", "%d события там не удаётся прочитать; они оставлены как есть.", "%d событий там не удаётся прочитать; они оставлены как есть."]
  pt: ["%d evento de lá não pode ser lido e fica como está.", "%d eventos de lá não podem ser lidos e ficam como estão."]
"%d more": {ru: "ещё %d", pt: "mais %d"}
"%d times":
  en: ["%d time", "%d times"]
  ru: ["%d раз", "%d раза", "%d раз"]
  pt: ["%d vez", "%d vezes"]
"%q must be a date such as 2027-03-31.": {ru: "%q: нужна дата, например 2027-03-31.", pt: "%q deve ser uma data como 2027-03-31."}
"%q must be a whole number from 1 to 999.": {ru: "%q: нужно целое число от 1 до 999.", pt: "%q deve ser um número inteiro de 1 a 999."}
"(Empty)": {ru: "(Пусто)", pt: "(Vazio)"}
"(No title)": {ru: "(Без названия)", pt: "(Sem título)"}
"1 is every day, week, month or year; 2 is every other one.": {ru: "1 — каждый день, неделю, месяц или год; 2 — через раз.", pt: "1 é todo dia, semana, mês ou ano; 2 é um sim, outro não."}
"A former member": {ru: "Бывший участник", pt: "Um ex-membro"}
"A linked calendar stays in step both ways: its events come in, and your changes go out.": {ru: "Связанный календарь синхронизируется в обе стороны: его события приходят сюда, а ваши изменения уходят туда.", pt: "Um calendário vinculado sincroniza nos dois sentidos: os eventos dele vêm, e as suas alterações vão."}
"A new calendar": {ru: "Новый календарь", pt: "Um novo calendário"}
"A push channel is open until %s, but no notification has got through.": {ru: "Push-канал открыт до %s, но ни одно уведомление пока не дошло.", pt: "Há um canal de push aberto até %s, mas nenhuma notificação chegou."}
"Activities will show here once an editor adds them.": {ru: "Дела появятся здесь, когда их добавит редактор.", pt: "As atividades aparecerão aqui quando um editor as adicionar."}
"Add a calendar": {ru: "Добавить календарь", pt: "Adicionar um calendário"}
"Add the activity": {ru: "Добавить дело", pt: "Adicionar a atividade"}
"Added|events": {ru: "Добавлено", pt: "Adicionados"}
"After a number of times": {ru: "После нескольких повторов", pt: "Após algumas vezes"}
"Agenda": {ru: "Ежедневник", pt: "Agenda"}
"All calendars": {ru: "Все календари", pt: "Todos os calendários"}
"All day": {ru: "Весь день", pt: "Dia inteiro"}
"An event at Google": {ru: "Событие в Google", pt: "Um evento no Google"}
"An export from Google Calendar, Outlook, Apple Calendar or the like, of up to %d MB.": {ru: "Выгрузка из Google Календаря, Outlook, Календаря Apple и подобных, до %d МБ.", pt: "Uma exportação do Google Agenda, Outlook, Calendário da Apple ou similar, de até %d MB."}
"Apps that subscribe to it will get no more updates.": {ru: "Приложения, подписанные на неё, перестанут получать обновления.", pt: "Os aplicativos que o assinam deixarão de receber atualizações."}
"Back to the agenda": {ru: "Вернуться в ежедневник", pt: "Voltar à agenda"}
"Bring it back": {ru: "Вернуть", pt: "Reativar"}
"By a flow": {ru: "Связкой", pt: "Por um fluxo"}
"Calendar ID or address": {ru: "Идентификатор или адрес календаря", pt: "ID ou endereço do calendário"}
"Calendar file": {ru: "Файл календаря", pt: "Arquivo de calendário"}
"Calendar name": {ru: "Название календаря", pt: "Nome do calendário"}
"Calendar to link": {ru: "Какой календарь связать", pt: "Calendário a vincular"}
"Calendars": {ru: "Календари", pt: "Calendários"}
"Cancel %d activities?":
  en: ["Cancel %d activity?", "Cancel %d activities?"]
  ru: ["Отменить %d дело?", "Отменить %d дела?", "Отменить %d дел?"]
  pt: ["Cancelar %d atividade?", "Cancelar %d atividades?"]
"Cancel the activity": {ru: "Отменить дело", pt: "Cancelar a atividade"}
"Cancel them here too": {ru: "Отменить их и здесь", pt: "Cancelá-los aqui também"}
"Cancel “%s”?": {ru: "Отменить «%s»?", pt: "Cancelar “%s”?"}
"Cancelled|activity": {ru: "Отменено", pt: "Cancelada"}
"Change the time zone": {ru: "Сменить часовой пояс", pt: "Mudar o fuso horário"}
"Changed|activity": {ru: "Изменено", pt: "Alterada"}
"Changes apply to the whole series.": {ru: "Изменения коснутся всей серии.", pt: "As alterações valem para toda a série."}
"Changes are kept on both sides, and will be merged when you resume.": {ru: "Изменения сохраняются с обеих сторон и будут объединены, когда вы возобновите синхронизацию.", pt: "As alterações ficam guardadas dos dois lados e serão combinadas quando você retomar."}
"Close": {ru: "Закрыть", pt: "Fechar"}
"Confirmed|activity": {ru: "Подтверждено", pt: "Confirmada"}
"Conflict": {ru: "Конфликт", pt: "Conflito"}
"Create the calendar": {ru: "Создать календарь", pt: "Criar o calendário"}
"Created|activity": {ru: "Создано", pt: "Criada"}
"Daily": {ru: "Ежедневно", pt: "Diariamente"}
"Day": {ru: "День", pt: "Dia"}
"Delete it at Google": {ru: "Удалить в Google", pt: "Excluir no Google"}
"Delete the calendar": {ru: "Удалить календарь", pt: "Excluir o calendário"}
"Does not repeat": {ru: "Не повторяется", pt: "Não se repete"}
"Download .ics": {ru: "Скачать .ics", pt: "Baixar .ics"}
"Each keeps its history, and can be brought back.": {ru: "У каждого сохранится история, и его можно будет вернуть.", pt: "Cada uma mantém seu histórico e pode ser reativada."}
"Earlier": {ru: "Раньше", pt: "Anterior"}
"Edit or move": {ru: "Изменить или перенести", pt: "Editar ou mover"}
"Edit the activity": {ru: "Изменить дело", pt: "Editar a atividade"}
"End date": {ru: "Дата окончания", pt: "Data de término"}
"End time": {ru: "Время окончания", pt: "Hora de término"}
"Event to change": {ru: "Какое событие изменить", pt: "Evento a alterar"}
"Events that are already here are updated, so importing twice makes no copies.": {ru: "События, которые уже есть, обновляются, поэтому повторный импорт не создаёт копий.", pt: "Os eventos que já estão aqui são atualizados, então importar duas vezes não cria cópias."}
"Every %d days":
  en: ["Every %d day", "Every %d days"]
  ru: ["Раз в %d день", "Раз в %d дня", "Раз в %d дней"]
  pt: ["A cada %d dia", "A cada %d dias"]
"Every %d months":
  en: ["Every %d month", "Every %d months"]
  ru: ["Раз в %d месяц", "Раз в %d месяца", "Раз в %d месяцев"]
  pt: ["A cada %d mês", "A cada %d meses"]
"Every %d weeks":
  en: ["Every %d week", "Every %d weeks"]
  ru: ["Раз в %d неделю", "Раз в %d недели", "Раз в %d недель"]
  pt: ["A cada %d semana", "A cada %d semanas"]
"Every %d years":
  en: ["Every %d year", "Every %d years"]
  ru: ["Раз в %d год", "Раз в %d года", "Раз в %d лет"]
  pt: ["A cada %d ano", "A cada %d anos"]
"Every month": {ru: "Каждый месяц", pt: "Todo mês"}
"Every week": {ru: "Каждую неделю", pt: "Toda semana"}
"Every weekday": {ru: "По будням", pt: "De segunda a sexta"}
"Every year": {ru: "Каждый год", pt: "Todo ano"}
"Feed link": {ru: "Ссылка для подписки", pt: "Link de assinatura"}
"First sync": {ru: "Первая синхронизация", pt: "Primeira sincronização"}
"Flows and the API find the calendar by this name.": {ru: "По этому названию календарь находят связки и API.", pt: "Os fluxos e a API encontram o calendário por este nome."}
"For changes to show at once, the internet has to reach %s.": {ru: "Чтобы изменения появлялись сразу, адрес %s должен быть доступен из интернета.", pt: "Para as mudanças aparecerem na hora, %s precisa estar acessível pela internet."}
"From an imported file": {ru: "Из импортированного файла", pt: "De um arquivo importado"}
"History": {ru: "История", pt: "Histórico"}
"If the calendar is linked, the events are sent there too.": {ru: "Если календарь связан с другим, события попадут и туда.", pt: "Se o calendário estiver vinculado, os eventos também vão para lá."}
"If you choose an existing calendar, its activities are sent there too.": {ru: "Если выбрать существующий календарь, его дела тоже будут отправлены туда.", pt: "Se você escolher um calendário existente, as atividades dele também vão para lá."}
"If you choose another, the event is deleted from the linked calendar. Guests, alarms and meeting links that it has there do not move with it.": {ru: "Если выбрать другой, событие удалится из связанного календаря. Гости, напоминания и ссылки на встречу, заданные там, не перенесутся.", pt: "Se você escolher outro, o evento será excluído do calendário vinculado. Convidados, alarmes e links de reunião que ele tem lá não vão junto."}
"Import an .ics file": {ru: "Импорт файла .ics", pt: "Importar um arquivo .ics"}
"Import the file": {ru: "Импортировать файл", pt: "Importar o arquivo"}
"In sync": {ru: "Синхронизировано", pt: "Em sincronia"}
"In the linked calendar": {ru: "В связанном календаре", pt: "No calendário vinculado"}
"Interval": {ru: "Интервал", pt: "Intervalo"}
"It has vanished from the linked calendar, along with most others.": {ru: "Оно исчезло из связанного календаря вместе с большинством других.", pt: "Ela sumiu do calendário vinculado, junto com a maioria das outras."}
"It is also deleted from the linked calendar.": {ru: "Из связанного календаря оно тоже будет удалено.", pt: "Ela também é excluída do calendário vinculado."}
"It is not linked to another calendar.": {ru: "Он не связан с другим календарём.", pt: "Ele não está vinculado a outro calendário."}
"Its activities and their history are erased from Patchbay for good. Events in a linked calendar stay there.": {ru: "Его дела и их история будут навсегда стёрты из Patchbay. События в связанном календаре останутся.", pt: "As atividades e o histórico são apagados do Patchbay para sempre. Os eventos de um calendário vinculado continuam lá."}
"Keep it in step with": {ru: "С чем синхронизировать", pt: "Manter em sincronia com"}
"Kept:": {ru: "Оставлено:", pt: "Mantido:"}
"Last date": {ru: "Последняя дата", pt: "Última data"}
"Last synced %s": {ru: "Последняя синхронизация: %s", pt: "Última sincronização: %s"}
"Later|dates": {ru: "Позже", pt: "Seguinte"}
"Leave it": {ru: "Оставить как есть", pt: "Deixar como está"}
"Link a calendar that you already use, and both stay in step. Or bring your events in from a file.": {ru: "Свяжите календарь, которым уже пользуетесь, и оба будут синхронизироваться. Или загрузите события из файла.", pt: "Vincule um calendário que você já usa, e os dois ficam em sincronia. Ou traga seus eventos de um arquivo."}
"Link a calendar": {ru: "Связать календарь", pt: "Vincular um calendário"}
"Link it": {ru: "Связать", pt: "Vincular"}
"Link the calendar": {ru: "Связать календарь", pt: "Vincular o calendário"}
"List": {ru: "Список", pt: "Lista"}
"Look at later dates, or in another calendar.": {ru: "Посмотрите следующие даты или другой календарь.", pt: "Veja as datas seguintes ou outro calendário."}
"Lost:": {ru: "Отклонено:", pt: "Descartado:"}
"Make a feed link": {ru: "Создать ссылку для подписки", pt: "Criar um link de assinatura"}
"Many more": {ru: "и многие другие", pt: "muitas outras"}
"Month": {ru: "Месяц", pt: "Mês"}
"Monthly, on the last such weekday": {ru: "Ежемесячно, в последний такой день недели", pt: "Mensalmente, no último desse dia da semana"}
"Monthly, on the same date": {ru: "Ежемесячно, того же числа", pt: "Mensalmente, no mesmo dia do mês"}
"Monthly, on the same weekday (such as the second Tuesday)": {ru: "Ежемесячно, в тот же день недели (например, во второй вторник)", pt: "Mensalmente, no mesmo dia da semana (como a segunda terça-feira)"}
"More options": {ru: "Другие параметры", pt: "Mais opções"}
"Move it an hour later": {ru: "Сдвинуть на час позже", pt: "Adiar em uma hora"}
"Move the activity": {ru: "Перенести дело", pt: "Mover a atividade"}
"Moved|activity": {ru: "Перенесено", pt: "Movida"}
"Move|activity": {ru: "Перенести", pt: "Mover"}
"Needs your decision": {ru: "Нужно ваше решение", pt: "Aguarda sua decisão"}
"Never|series": {ru: "Никогда", pt: "Nunca"}
"New activity": {ru: "Новое дело", pt: "Nova atividade"}
"New title": {ru: "Новое название", pt: "Novo título"}
"Next dates": {ru: "Ближайшие даты", pt: "Próximas datas"}
"No activity matches": {ru: "Подходящих дел нет", pt: "Nenhuma atividade encontrada"}
"Not in sync": {ru: "Не синхронизируется", pt: "Fora de sincronia"}
"Not synced yet": {ru: "Синхронизации ещё не было", pt: "Ainda não sincronizado"}
"Nothing on these dates": {ru: "На эти даты ничего нет", pt: "Nada nestas datas"}
"Number of times": {ru: "Сколько раз", pt: "Número de vezes"}
"On a date": {ru: "В указанную дату", pt: "Em uma data"}
"On these days": {ru: "По этим дням", pt: "Nestes dias"}
"Only in Patchbay": {ru: "Только в Patchbay", pt: "Só no Patchbay"}
"Only this one": {ru: "Только к этому", pt: "Só esta"}
"Open it there": {ru: "Открыть там", pt: "Abrir lá"}
"Open the calendars": {ru: "Открыть календари", pt: "Abrir os calendários"}
"Or keep one only in Patchbay": {ru: "Или ведите календарь только в Patchbay", pt: "Ou mantenha um só no Patchbay"}
"Or type the ID or address of another": {ru: "Или введите идентификатор либо адрес другого", pt: "Ou digite o ID ou o endereço de outro"}
"Patchbay checks for changes every 30 seconds.": {ru: "Patchbay проверяет изменения каждые 30 секунд.", pt: "O Patchbay procura alterações a cada 30 segundos."}
"Pause sync": {ru: "Приостановить", pt: "Pausar"}
"Polling": {ru: "Опрос", pt: "Consulta periódica"}
"Push, until %s": {ru: "Push, до %s", pt: "Push, até %s"}
"Put them back there": {ru: "Вернуть их туда", pt: "Recolocá-los lá"}
"Rename the calendar": {ru: "Переименовать календарь", pt: "Renomear o calendário"}
"Repeats": {ru: "Повторяется", pt: "Repete-se"}
"Restore the lost value": {ru: "Вернуть отклонённое", pt: "Restaurar o descartado"}
"Restore|version": {ru: "Восстановить", pt: "Restaurar"}
"Results for “%s”": {ru: "Результаты по запросу «%s»", pt: "Resultados para “%s”"}
"Resume sync": {ru: "Возобновить", pt: "Retomar"}
"Revoke the feed link?": {ru: "Отозвать ссылку для подписки?", pt: "Revogar o link de assinatura?"}
"Revoke the link": {ru: "Отозвать ссылку", pt: "Revogar o link"}
"Save it at Google": {ru: "Сохранить в Google", pt: "Salvar no Google"}
"Save the activity": {ru: "Сохранить дело", pt: "Salvar a atividade"}
"Search activities": {ru: "Поиск по делам", pt: "Buscar atividades"}
"See why": {ru: "Узнать причину", pt: "Ver o motivo"}
"Services that can push changes, such as Google, need this server to have a public HTTPS address.": {ru: "Чтобы сервисы вроде Google сами сообщали об изменениях, этому серверу нужен публичный адрес с HTTPS.", pt: "Para que serviços como o Google avisem das alterações, este servidor precisa de um endereço HTTPS público."}
"Show cancelled": {ru: "Показывать отменённые", pt: "Mostrar canceladas"}
"Show more": {ru: "Показать ещё", pt: "Mostrar mais"}
"Show|agenda": {ru: "Показать", pt: "Mostrar"}
"Skipped|events": {ru: "Пропущено", pt: "Ignorados"}
"Start date": {ru: "Дата начала", pt: "Data de início"}
"Start time": {ru: "Время начала", pt: "Hora de início"}
"Stops|series": {ru: "Заканчивается", pt: "Termina"}
"Subscribe to it in any calendar app. Anyone who has the link can read this calendar, but not change it.": {ru: "Подпишитесь на неё в любом приложении-календаре. Каждый, у кого есть ссылка, может читать этот календарь, но не менять его.", pt: "Assine-o em qualquer aplicativo de calendário. Quem tiver o link pode ler este calendário, mas não alterá-lo."}
"Sync is paused": {ru: "Синхронизация на паузе", pt: "Sincronização pausada"}
"Sync now": {ru: "Синхронизировать", pt: "Sincronizar agora"}
"Sync stops. Every event stays where it is, here and there.": {ru: "Синхронизация прекратится. Все события останутся на месте — и здесь, и там.", pt: "A sincronização para. Todos os eventos ficam onde estão, aqui e lá."}
"That date is no longer part of this activity.": {ru: "Этой даты у дела больше нет.", pt: "Essa data não faz mais parte desta atividade."}
"That may be a mistake, so they are still in the agenda, and still remind.": {ru: "Возможно, это ошибка, поэтому здесь они остаются, и напоминания о них приходят.", pt: "Pode ter sido um engano, então eles continuam na agenda, com seus lembretes."}
"That version is restored.": {ru: "Версия восстановлена.", pt: "A versão foi restaurada."}
"The account's calendars could not be listed.": {ru: "Не удалось получить список календарей аккаунта.", pt: "Não foi possível listar os calendários da conta."}
"The activities are cancelled here too.": {ru: "Дела отменены и здесь.", pt: "As atividades foram canceladas aqui também."}
"The activity is added.": {ru: "Дело добавлено.", pt: "A atividade foi adicionada."}
"The activity is back.": {ru: "Дело возвращено.", pt: "A atividade foi reativada."}
"The activity is cancelled.": {ru: "Дело отменено.", pt: "A atividade foi cancelada."}
"The activity is saved.": {ru: "Дело сохранено.", pt: "A atividade foi salva."}
"The agenda is empty": {ru: "Ежедневник пуст", pt: "A agenda está vazia"}
"The calendar is deleted.": {ru: "Календарь удалён.", pt: "O calendário foi excluído."}
"The calendar is saved.": {ru: "Календарь сохранён.", pt: "O calendário foi salvo."}
"The calendar is unlinked.": {ru: "Календарь отвязан.", pt: "O calendário foi desvinculado."}
"The calendar is up to date.": {ru: "Календарь обновлён.", pt: "O calendário está em dia."}
"The calendar “%s” needs your attention.": {ru: "Календарь «%s» требует внимания.", pt: "O calendário “%s” precisa da sua atenção."}
"The changes are being sent again.": {ru: "Изменения отправляются снова.", pt: "As alterações estão sendo reenviadas."}
"The event is changed at Google. See it in the agenda.": {ru: "Событие изменено в Google. Посмотрите в ежедневнике.", pt: "O evento foi alterado no Google. Veja na agenda."}
"The events are being put back.": {ru: "События возвращаются на место.", pt: "Os eventos estão sendo recolocados."}
"The feed link is ready.": {ru: "Ссылка для подписки готова.", pt: "O link de assinatura está pronto."}
"The feed link no longer works.": {ru: "Ссылка для подписки больше не работает.", pt: "O link de assinatura não funciona mais."}
"The file is imported.": {ru: "Файл импортирован.", pt: "O arquivo foi importado."}
"The linked calendar has refused changes to %d activities.":
  en: ["The linked calendar has refused changes to %d activity.", "The linked calendar has refused changes to %d activities."]
  ru: ["Связанный календарь не принял изменения в %d деле.", "Связанный календарь не принял изменения в %d делах.", "Связанный календарь не принял изменения в %d делах."]
  pt: ["O calendário vinculado recusou alterações em %d atividade.", "O calendário vinculado recusou alterações em %d atividades."]
"The linked calendar has refused the latest change.": {ru: "Связанный календарь не принял последнее изменение.", pt: "O calendário vinculado recusou a última alteração."}
"The push channel could not be opened. Sync goes on, and Patchbay will try again.": {ru: "Не удалось открыть push-канал. Синхронизация продолжается, а Patchbay попробует ещё раз.", pt: "Não foi possível abrir o canal de push. A sincronização continua, e o Patchbay tentará de novo."}
"The same as there": {ru: "Такое же, как там", pt: "O mesmo de lá"}
"The service announces each change at once. Patchbay renews this channel before it expires.": {ru: "Сервис сразу сообщает о каждом изменении. Patchbay продлит этот канал до истечения срока.", pt: "O serviço avisa de cada alteração na hora. O Patchbay renova este canal antes de ele expirar."}
"The service has not offered to push them.": {ru: "Сам сервис о них не сообщает.", pt: "O serviço não se ofereceu para avisar delas."}
"The times above are in this zone. A series keeps its hour there when the clocks change.": {ru: "Время выше указано в этом поясе. При переводе часов серия сохраняет своё местное время.", pt: "Os horários acima estão neste fuso. Uma série mantém sua hora local quando o relógio muda."}
"The whole series": {ru: "Ко всей серии", pt: "Toda a série"}
"These are %d of the %d.": {ru: "Показано %d из %d.", pt: "Mostrando %d de %d."}
"This activity has moved to another calendar.": {ru: "Это дело перенесено в другой календарь.", pt: "Esta atividade foi movida para outro calendário."}
"This activity repeats. Apply to:": {ru: "Это дело повторяется. Применить:", pt: "Esta atividade se repete. Aplicar a:"}
"This and the following ones": {ru: "К этому и следующим", pt: "Esta e as seguintes"}
"This was changed both here and in the linked calendar. The edit made here wins.": {ru: "Это изменили и здесь, и в связанном календаре. Побеждает правка, сделанная здесь.", pt: "Isto foi alterado aqui e no calendário vinculado. Vale a edição feita aqui."}
"This was edited here, but deleted in the linked calendar. A deletion there wins.": {ru: "Здесь это изменили, а в связанном календаре удалили. Побеждает удаление.", pt: "Isto foi editado aqui, mas excluído no calendário vinculado. Vale a exclusão feita lá."}
"Times are in %s.": {ru: "Время указано в поясе %s.", pt: "Os horários estão em %s."}
"Titles, locations and descriptions are searched. Try fewer words.": {ru: "Поиск идёт по названиям, местам и описаниям. Попробуйте сократить запрос.", pt: "A busca olha títulos, locais e descrições. Tente menos palavras."}
"Title|activity": {ru: "Название", pt: "Título"}
"To see a conflict, pause the calendar's sync, change one title on both sides, and resume.": {ru: "Чтобы увидеть конфликт, приостановите синхронизацию календаря, измените одно название с обеих сторон и возобновите её.", pt: "Para ver um conflito, pause a sincronização do calendário, altere um título dos dois lados e retome."}
"Today": {ru: "Сегодня", pt: "Hoje"}
"Try again": {ru: "Попробовать снова", pt: "Tentar de novo"}
"Unchanged|events": {ru: "Без изменений", pt: "Sem alteração"}
"Unlink the calendar": {ru: "Отвязать календарь", pt: "Desvincular o calendário"}
"Unlink “%s”?": {ru: "Отвязать «%s»?", pt: "Desvincular “%s”?"}
"Updated|events": {ru: "Обновлено", pt: "Atualizados"}
"Use another account": {ru: "Выбрать другой аккаунт", pt: "Usar outra conta"}
"Views": {ru: "Вид", pt: "Visualizações"}
"Waiting to be sent": {ru: "Ждёт отправки", pt: "Aguardando envio"}
"Week": {ru: "Неделя", pt: "Semana"}
"Weekly": {ru: "Еженедельно", pt: "Semanalmente"}
"When|activity": {ru: "Когда", pt: "Quando"}
"Yearly": {ru: "Ежегодно", pt: "Anualmente"}
"You can bring it back later.": {ru: "Позже его можно будет вернуть.", pt: "Você pode reativá-la depois."}
"You can link it later.": {ru: "Связать его можно позже.", pt: "Você pode vinculá-lo depois."}
"by a special rule": {ru: "по особому правилу", pt: "por uma regra especial"}
"day %d": {ru: "%d-го числа", pt: "dia %d"}
"set in %s": {ru: "задано в поясе %s", pt: "definido em %s"}
"until %s": {ru: "до %s", pt: "até %s"}
