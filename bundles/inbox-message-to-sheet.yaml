version: 1.0.0
name:
  en: Anonymous feedback to Google Sheets
  ru: Анонимный отзыв в Google Таблицу
  pt: Feedback anônimo no Google Planilhas
description:
  en: For each message in your inbox, add a row to a spreadsheet (with the columns Date and Message).
  ru: На каждое сообщение во входящих добавляйте строку в таблицу (со столбцами Дата и Сообщение).
  pt: A cada mensagem na sua caixa de entrada, adicione uma linha à planilha (com as colunas Data e Mensagem).
trigger:
  use: inbox.message_received
steps:
  - name: row
    use: google-sheets.append_row
    input:
      values:
        en:
          Date: '{{ formatDateTime(trigger.received_at) }}'
          Message: '{{ trigger.text }}'
        ru:
          Дата: '{{ formatDateTime(trigger.received_at) }}'
          Сообщение: '{{ trigger.text }}'
        pt:
          Data: '{{ formatDateTime(trigger.received_at) }}'
          Mensagem: '{{ trigger.text }}'
