"%q must not change the column %q, by which the row is found.": {ru: "%q не должно менять столбец %q, по которому ищется строка.", pt: "%q não pode alterar a coluna %q, pela qual a linha é encontrada."}
"%q names the column %q twice.": {ru: "В %q столбец %q указан дважды.", pt: "%q cita a coluna %q duas vezes."}
"A row counts as new once it has stayed the same for two checks, so that it is not caught half typed.": {ru: "Строка считается новой, когда не менялась две проверки подряд: так она не попадёт в связку недописанной.", pt: "Uma linha conta como nova depois de ficar igual por duas verificações, para não ser lida pela metade."}
"A row is added anywhere in a table.": {ru: "В любом месте таблицы добавлена строка.", pt: "Uma linha é adicionada em qualquer ponto da tabela."}
"Add a row": {ru: "Добавить строку", pt: "Adicionar uma linha"}
"Add a row if none is found": {ru: "Добавить строку, если она не найдена", pt: "Adicionar uma linha se nenhuma for encontrada"}
"Add and update rows in a spreadsheet, and react to new ones.": {ru: "Добавляйте и обновляйте строки таблицы, реагируйте на новые.", pt: "Adicione e atualize linhas de uma planilha e reaja às novas."}
"Adds a row below a table, with each value under its heading.": {ru: "Добавляет строку под таблицей: каждое значение под своим заголовком.", pt: "Adiciona uma linha abaixo da tabela, com cada valor sob o seu cabeçalho."}
"By default, the tab in the link, or else the first.": {ru: "По умолчанию — лист из ссылки, а иначе первый.", pt: "Por padrão, a aba do link ou, se não houver, a primeira."}
"Column that identifies a row": {ru: "Столбец, по которому различаются строки", pt: "Coluna que identifica a linha"}
"Every value is empty, so nothing was written.": {ru: "Все значения пусты, поэтому ничего не записано.", pt: "Todos os valores estão vazios, por isso nada foi gravado."}
"Finds a row by the value in one column, and changes the cells that are given a value.": {ru: "Находит строку по значению в одном столбце и меняет ячейки, для которых задано значение.", pt: "Encontra uma linha pelo valor de uma coluna e altera as células que receberam um valor."}
"Google Sheets": {ru: "Google Таблицы", pt: "Google Planilhas"}
"Google allows an account 60 reads a minute, which is about 30 rows written or 30 checks for new rows.": {ru: "Google разрешает аккаунту 60 чтений в минуту: это около 30 записанных строк или 30 проверок.", pt: "O Google permite 60 leituras por minuto por conta, cerca de 30 linhas gravadas ou 30 verificações."}
"Google may put an added row at the first empty row of a table. Nothing is overwritten.": {ru: "Google может вставить строку на место первой пустой строки таблицы. Ничего не перезаписывается.", pt: "O Google pode inserir a linha na primeira linha vazia da tabela. Nada é sobrescrito."}
"In the Google Cloud console, create a project and enable the Google Sheets API.": {ru: "В консоли Google Cloud создайте проект и включите Google Sheets API.", pt: "No console do Google Cloud, crie um projeto e ative a API Google Sheets."}
"Link to the row": {ru: "Ссылка на строку", pt: "Link da linha"}
"New row": {ru: "Новая строка", pt: "Nova linha"}
"No row has this value under %q.": {ru: "Нет строки с таким значением в столбце %q.", pt: "Nenhuma linha tem esse valor em %q."}
"One that is different in every row, such as an order number. With it Patchbay can tell whether a row arrived when Google's answer is lost.": {ru: "Свой в каждой строке, например номер заказа. По нему Patchbay узнает, записалась ли строка, если ответ Google потеряется.", pt: "Uma que seja diferente em cada linha, como o número do pedido. Com ela o Patchbay sabe se a linha chegou quando a resposta do Google se perde."}
"One that is different in every row, such as an order number. Without it, a row may count as new when several of its values change at once.": {ru: "Свой в каждой строке, например номер заказа. Без него строка может считаться новой, если в ней сразу изменить несколько значений.", pt: "Uma que seja diferente em cada linha, como o número do pedido. Sem ela, uma linha pode contar como nova quando vários valores mudam de uma vez."}
"Only if Patchbay does not find it by itself.": {ru: "Только если Patchbay не находит её сам.", pt: "Só se o Patchbay não a encontrar sozinho."}
"Paste its link from the browser's address bar.": {ru: "Вставьте ссылку из адресной строки браузера.", pt: "Cole o link da barra de endereços do navegador."}
"Row %d has these values, but may have been there before. Check the sheet.": {ru: "В строке %d такие же значения, но она могла быть там и раньше. Проверьте таблицу.", pt: "A linha %d tem esses valores, mas pode já ter estado lá. Confira a planilha."}
"Row number": {ru: "Номер строки", pt: "Número da linha"}
"Row with the headings": {ru: "Строка с заголовками", pt: "Linha dos cabeçalhos"}
"Rows %d and %d both have this value under %q, so neither was changed.": {ru: "В строках %d и %d одно и то же значение в столбце %q, поэтому ни одна не изменена.", pt: "As linhas %d e %d têm esse valor em %q, por isso nenhuma foi alterada."}
"Share each spreadsheet with the service account's e-mail address, as an Editor.": {ru: "Откройте каждую таблицу адресу сервисного аккаунта с ролью «Редактор».", pt: "Compartilhe cada planilha com o e-mail da conta de serviço, como Editor."}
"Share the spreadsheet with %s, as an Editor.": {ru: "Откройте доступ к таблице для %s с ролью «Редактор».", pt: "Compartilhe a planilha com %s, como Editor."}
"Sheet tab": {ru: "Лист", pt: "Aba da planilha"}
"Spreadsheet": {ru: "Таблица", pt: "Planilha"}
"The connected Google account may not edit this spreadsheet. Ask its owner for access.": {ru: "Подключённый аккаунт Google не может редактировать эту таблицу. Попросите доступ у владельца.", pt: "A conta Google conectada não pode editar esta planilha. Peça acesso ao proprietário."}
"The row is new": {ru: "Строка новая", pt: "A linha é nova"}
"The row as text": {ru: "Строка текстом", pt: "A linha como texto"}
"The tab %q has no column %q. Its headings are: %s.": {ru: "На листе %q нет столбца %q. Его заголовки: %s.", pt: "A aba %q não tem a coluna %q. Os cabeçalhos são: %s."}
"The tab %q has no headings. Name the columns in its first row.": {ru: "На листе %q нет заголовков. Назовите столбцы в первой строке.", pt: "A aba %q não tem cabeçalhos. Dê nome às colunas na primeira linha."}
"There is no spreadsheet at this link. It may have been deleted.": {ru: "По этой ссылке нет таблицы. Возможно, её удалили.", pt: "Não há planilha neste link. Ela pode ter sido excluída."}
"This looks like an Excel file. Open it, choose File, Save as Google Sheets, and use the new link.": {ru: "Похоже, это файл Excel. Откройте его, выберите «Файл», «Сохранить как таблицу Google» и укажите новую ссылку.", pt: "Parece um arquivo do Excel. Abra-o, escolha Arquivo, Salvar como Planilhas Google e use o novo link."}
"To read and write the spreadsheets that your flows name.": {ru: "Чтобы читать и изменять таблицы, указанные в ваших связках.", pt: "Para ler e gravar as planilhas indicadas nos seus fluxos."}
"Update a row": {ru: "Обновить строку", pt: "Atualizar uma linha"}
"Updating a row, or watching for new ones, works on tabs with up to 10 MB of text.": {ru: "Обновление строк и слежение за новыми работают на листах, где не больше 10 МБ текста.", pt: "Atualizar linhas ou observar as novas funciona em abas com até 10 MB de texto."}
"Value to look for": {ru: "Искомое значение", pt: "Valor a procurar"}
"Values by column": {ru: "Значения по столбцам", pt: "Valores por coluna"}
