version: 1.0.0
name:
  en: Any form or webhook to Telegram
  ru: Любая форма или вебхук в Telegram
  pt: Qualquer formulário ou webhook no Telegram
description:
  en: Turn a lead or a notification from any website or service into a chat message.
  ru: Превращайте заявку или уведомление с любого сайта или сервиса в сообщение в чате.
  pt: Transforme um contato ou uma notificação de qualquer site ou serviço em mensagem no chat.
trigger:
  use: webhook.received
steps:
  - name: notify
    use: telegram.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          <b>New lead</b>
          Name: {{ trigger.name }}
          Phone: {{ trigger.phone }}
          E-mail: {{ trigger.email }}
          {{ trigger.message }}
        ru: |-
          <b>Новая заявка</b>
          Имя: {{ trigger.name }}
          Телефон: {{ trigger.phone }}
          Почта: {{ trigger.email }}
          {{ trigger.message }}
        pt: |-
          <b>Novo contato</b>
          Nome: {{ trigger.name }}
          Telefone: {{ trigger.phone }}
          E-mail: {{ trigger.email }}
          {{ trigger.message }}
