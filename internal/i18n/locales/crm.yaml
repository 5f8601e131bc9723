# The forms and errors that connectors to CRMs share.
"%q names %q, but the account has no such field.": {ru: "В %q указано %q, но в аккаунте нет такого поля.", pt: "%q cita %q, mas a conta não tem esse campo."}
"%q takes names with their values, not a text or a list.": {ru: "%q принимает названия со значениями, а не текст или список.", pt: "%q aceita nomes com seus valores, não um texto ou uma lista."}
"By default, the customer's name.": {ru: "По умолчанию — имя клиента.", pt: "Por padrão, o nome do cliente."}
"By default, the first stage.": {ru: "По умолчанию — первая стадия.", pt: "Por padrão, a primeira fase."}
"Comment": {ru: "Комментарий", pt: "Comentário"}
"Contact id": {ru: "Id контакта", pt: "Id do contato"}
"Custom fields": {ru: "Дополнительные поля", pt: "Campos personalizados"}
"E-mail": {ru: "Эл. почта", pt: "E-mail"}
"Include records that Patchbay made": {ru: "Учитывать записи, созданные Patchbay", pt: "Incluir registros criados pelo Patchbay"}
"Leave it empty for any stage.": {ru: "Оставьте пустым для любой стадии.", pt: "Deixe vazio para qualquer fase."}
"Leave this off if the flow itself makes such records, or each would start it again.": {ru: "Не включайте, если связка сама создаёт такие записи: иначе каждая запустит её снова.", pt: "Deixe desligado se o próprio fluxo cria esses registros, ou cada um o disparará de novo."}
"Link to the record": {ru: "Ссылка на запись", pt: "Link do registro"}
"Name": {ru: "Имя", pt: "Nome"}
"Patchbay made this record itself.": {ru: "Эту запись создал сам Patchbay.", pt: "O próprio Patchbay criou este registro."}
"Pipeline": {ru: "Воронка", pt: "Funil"}
"Pipeline id": {ru: "Id воронки", pt: "Id do funil"}
"Record id": {ru: "Id записи", pt: "Id do registro"}
"Responsible person": {ru: "Ответственный", pt: "Responsável"}
"Responsible person's id": {ru: "Id ответственного", pt: "Id do responsável"}
"Stage": {ru: "Стадия", pt: "Fase"}
"Stage id": {ru: "Id стадии", pt: "Id da fase"}
"The record is in another pipeline.": {ru: "Запись находится в другой воронке.", pt: "O registro está em outro funil."}
"The record moved to another stage.": {ru: "Запись перешла на другую стадию.", pt: "O registro passou para outra fase."}
"The title, name, phone and e-mail are all empty, so no record was made.": {ru: "Название, имя, телефон и эл. почта пусты, поэтому запись не создана.", pt: "O título, o nome, o telefone e o e-mail estão vazios, por isso nenhum registro foi criado."}
"Title": {ru: "Название", pt: "Título"}
"When it happened": {ru: "Когда это произошло", pt: "Quando aconteceu"}
