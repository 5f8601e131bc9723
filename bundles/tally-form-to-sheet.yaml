version: 1.0.0
name:
  en: Tally form to Google Sheets
  ru: Заявка с Tally в Google Таблицу
  pt: Formulário do Tally no Google Planilhas
description:
  en: For each new lead from your form, add a row to a spreadsheet (with the columns Name, Phone, Email and Comment).
  ru: На каждую новую заявку из формы добавляйте строку в таблицу (со столбцами Имя, Телефон, Почта и Комментарий).
  pt: A cada novo contato do seu formulário, adicione uma linha à planilha (com as colunas Nome, Telefone, E-mail e Comentário).
trigger:
  use: tally.form_submitted
steps:
  - name: row
    use: google-sheets.append_row
    input:
      values:
        en:
          Name: '{{ trigger.name }}'
          Phone: '{{ trigger.phone }}'
          Email: '{{ trigger.email }}'
          Comment: '{{ trigger.message }}'
        ru:
          Имя: '{{ trigger.name }}'
          Телефон: '{{ trigger.phone }}'
          Почта: '{{ trigger.email }}'
          Комментарий: '{{ trigger.message }}'
        pt:
          Nome: '{{ trigger.name }}'
          Telefone: '{{ trigger.phone }}'
          E-mail: '{{ trigger.email }}'
          Comentário: '{{ trigger.message }}'
