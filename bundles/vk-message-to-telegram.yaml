version: 1.0.0
name:
  en: VK message to Telegram
  ru: Сообщение из VK в Telegram
  pt: Mensagem do VK no Telegram
description:
  en: For each message from a customer, post a message in your Telegram chat.
  ru: На каждое сообщение клиента отправляйте сообщение в чат Telegram.
  pt: A cada mensagem de um cliente, publique uma mensagem no seu chat do Telegram.
trigger:
  use: vk.new_message
filter: trigger.text != ""
steps:
  - name: notify
    use: telegram.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          <b>Message in VK</b>
          {{ trigger.name }}
          {{ trigger.text }}
        ru: |-
          <b>Сообщение в VK</b>
          {{ trigger.name }}
          {{ trigger.text }}
        pt: |-
          <b>Mensagem no VK</b>
          {{ trigger.name }}
          {{ trigger.text }}
