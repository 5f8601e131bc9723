version: 1.0.0
name:
  en: Webhook to Slack
  ru: Вебхук в Slack
  pt: Webhook no Slack
description:
  en: For each request from any service, post a message in your Slack chat.
  ru: На каждый запрос от любого сервиса отправляйте сообщение в чат Slack.
  pt: A cada requisição de qualquer serviço, publique uma mensagem no seu chat do Slack.
trigger:
  use: webhook.received
steps:
  - name: notify
    use: slack.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          New event
          {{ trigger }}
        ru: |-
          Новое событие
          {{ trigger }}
        pt: |-
          Novo evento
          {{ trigger }}
