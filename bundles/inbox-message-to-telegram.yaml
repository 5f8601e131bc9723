version: 1.0.0
name:
  en: Anonymous feedback to Telegram
  ru: Анонимный отзыв в Telegram
  pt: Feedback anônimo no Telegram
description:
  en: For each message in your inbox, post a message in your Telegram chat.
  ru: На каждое сообщение во входящих отправляйте сообщение в чат Telegram.
  pt: A cada mensagem na sua caixa de entrada, publique uma mensagem no seu chat do Telegram.
trigger:
  use: inbox.message_received
steps:
  - name: notify
    use: telegram.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          <b>New anonymous message</b>
          {{ trigger.text }}
          {{ trigger.url }}
        ru: |-
          <b>Новое анонимное сообщение</b>
          {{ trigger.text }}
          {{ trigger.url }}
        pt: |-
          <b>Nova mensagem anônima</b>
          {{ trigger.text }}
          {{ trigger.url }}
