"%q must be five fields that name a time which comes, such as 30 9 * * 1-5.": {ru: "В поле %q нужны пять значений, задающих существующее время, например 30 9 * * 1-5.", pt: "%q deve ter cinco campos que indiquem um horário possível, como 30 9 * * 1-5."}
"At a set time": {ru: "В заданное время", pt: "Em um horário marcado"}
"Choose the time, the days and your time zone. No account is needed.": {ru: "Выберите время, дни и часовой пояс. Аккаунт не нужен.", pt: "Escolha o horário, os dias e o fuso. Não é preciso ter conta."}
"Cron expression": {ru: "Выражение cron", pt: "Expressão cron"}
"Days": {ru: "Дни", pt: "Dias"}
"Every Monday": {ru: "По понедельникам", pt: "Toda segunda-feira"}
"Every day": {ru: "Каждый день", pt: "Todos os dias"}
"For any other timetable, in place of the time and days.": {ru: "Для любого другого расписания, вместо времени и дней.", pt: "Para qualquer outra programação, no lugar do horário e dos dias."}
"However many times were missed while the server was off, the flow runs once when it is back.": {ru: "Сколько бы запусков ни было пропущено, пока сервер не работал, после включения связка сработает один раз.", pt: "Por mais horários que se percam com o servidor desligado, o fluxo roda uma vez quando ele volta."}
"Local date": {ru: "Местная дата", pt: "Data local"}
"Monday to Friday": {ru: "По будням", pt: "De segunda a sexta"}
"Schedule": {ru: "Расписание", pt: "Agendamento"}
"Scheduled for": {ru: "Назначено на", pt: "Marcado para"}
"Start a flow at set times.": {ru: "Запуск связки в заданное время.", pt: "Inicie um fluxo em horários marcados."}
"The first of each month": {ru: "Первого числа каждого месяца", pt: "No dia 1º de cada mês"}
"The time comes in the chosen zone, whatever its clocks do in summer.": {ru: "Время наступает по выбранному поясу, с учётом перевода часов.", pt: "O horário chega no fuso escolhido, com ou sem horário de verão."}
"Time of day": {ru: "Время суток", pt: "Horário"}
