version: 1.0.0
name:
  en: Telegram message to Google Sheets
  ru: Сообщение из Telegram в Google Таблицу
  pt: Mensagem do Telegram no Google Planilhas
description:
  en: For each message from a customer, add a row to a spreadsheet (with the columns Date, Name and Message).
  ru: На каждое сообщение клиента добавляйте строку в таблицу (со столбцами Дата, Имя и Сообщение).
  pt: A cada mensagem de um cliente, adicione uma linha à planilha (com as colunas Data, Nome e Mensagem).
trigger:
  use: telegram.new_message
filter: trigger.text != ""
steps:
  - name: row
    use: google-sheets.append_row
    input:
      values:
        en:
          Date: '{{ formatDateTime(trigger.sent_at) }}'
          Name: '{{ trigger.name }}'
          Message: '{{ trigger.text }}'
        ru:
          Дата: '{{ formatDateTime(trigger.sent_at) }}'
          Имя: '{{ trigger.name }}'
          Сообщение: '{{ trigger.text }}'
        pt:
          Data: '{{ formatDateTime(trigger.sent_at) }}'
          Nome: '{{ trigger.name }}'
          Mensagem: '{{ trigger.text }}'
