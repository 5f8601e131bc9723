version: 1.0.0
name:
  en: Lead from any website to Google Sheets
  ru: Заявка с любого сайта в Google Таблицу
  pt: Contato de qualquer site no Google Planilhas
description:
  en: For each webhook with the fields name, phone, email and message, add a row to a spreadsheet (with the columns Name, Phone, Email and Comment).
  ru: На каждый вебхук с полями name, phone, email и message добавляйте строку в таблицу (со столбцами Имя, Телефон, Почта и Комментарий).
  pt: A cada webhook com os campos name, phone, email e message, adicione uma linha à planilha (com as colunas Nome, Telefone, E-mail e Comentário).
trigger:
  use: webhook.received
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
