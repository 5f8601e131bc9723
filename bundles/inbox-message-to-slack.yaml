version: 1.0.0
name:
  en: Anonymous feedback to Slack
  ru: Анонимный отзыв в Slack
  pt: Feedback anônimo no Slack
description:
  en: For each message in your inbox, post a message in your Slack chat.
  ru: На каждое сообщение во входящих отправляйте сообщение в чат Slack.
  pt: A cada mensagem na sua caixa de entrada, publique uma mensagem no seu chat do Slack.
trigger:
  use: inbox.message_received
steps:
  - name: notify
    use: slack.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          New anonymous message
          {{ trigger.text }}
          {{ trigger.url }}
        ru: |-
          Новое анонимное сообщение
          {{ trigger.text }}
          {{ trigger.url }}
        pt: |-
          Nova mensagem anônima
          {{ trigger.text }}
          {{ trigger.url }}
