version: 1.0.0
name:
  en: New Google Sheets row to Slack
  ru: Новая строка Google Таблицы в Slack
  pt: Nova linha do Google Planilhas no Slack
description:
  en: For each row added to your spreadsheet, post a message in your Slack chat.
  ru: На каждую новую строку в таблице отправляйте сообщение в чат Slack.
  pt: A cada linha adicionada à planilha, publique uma mensagem no seu chat do Slack.
trigger:
  use: google-sheets.new_row
steps:
  - name: notify
    use: slack.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          New row
          {{ trigger.text }}
          {{ trigger.url }}
        ru: |-
          Новая строка
          {{ trigger.text }}
          {{ trigger.url }}
        pt: |-
          Nova linha
          {{ trigger.text }}
          {{ trigger.url }}
