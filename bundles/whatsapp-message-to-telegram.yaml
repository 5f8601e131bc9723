version: 1.0.0
name:
  en: WhatsApp message to Telegram
  ru: Сообщение из WhatsApp в Telegram
  pt: Mensagem do WhatsApp no Telegram
description:
  en: For each message from a customer, post a message in your Telegram chat.
  ru: На каждое сообщение клиента отправляйте сообщение в чат Telegram.
  pt: A cada mensagem de um cliente, publique uma mensagem no seu chat do Telegram.
trigger:
  use: whatsapp.new_message
filter: trigger.text != ""
steps:
  - name: notify
    use: telegram.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          <b>Message in WhatsApp</b>
          {{ join([trigger.name, trigger.phone]) }}
          {{ trigger.text }}
        ru: |-
          <b>Сообщение в WhatsApp</b>
          {{ join([trigger.name, trigger.phone]) }}
          {{ trigger.text }}
        pt: |-
          <b>Mensagem no WhatsApp</b>
          {{ join([trigger.name, trigger.phone]) }}
          {{ trigger.text }}
