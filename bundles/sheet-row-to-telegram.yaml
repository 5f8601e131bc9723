version: 1.0.0
name:
  en: New Google Sheets row to Telegram
  ru: Новая строка Google Таблицы в Telegram
  pt: Nova linha do Google Planilhas no Telegram
description:
  en: For each row added to your spreadsheet, post a message in your Telegram chat.
  ru: На каждую новую строку в таблице отправляйте сообщение в чат Telegram.
  pt: A cada linha adicionada à planilha, publique uma mensagem no seu chat do Telegram.
trigger:
  use: google-sheets.new_row
steps:
  - name: notify
    use: telegram.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          <b>New row</b>
          {{ trigger.text }}
          {{ trigger.url }}
        ru: |-
          <b>Новая строка</b>
          {{ trigger.text }}
          {{ trigger.url }}
        pt: |-
          <b>Nova linha</b>
          {{ trigger.text }}
          {{ trigger.url }}
