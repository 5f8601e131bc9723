version: 1.0.0
name:
  en: Tilda form to Telegram
  ru: Заявка с Tilda в Telegram
  pt: Formulário do Tilda no Telegram
description:
  en: Get a message in your chat for each new lead from a form on your website.
  ru: Получайте сообщение в чат о каждой новой заявке из формы на сайте.
  pt: Receba uma mensagem no seu chat a cada novo contato de um formulário do site.
trigger:
  use: tilda.form_submitted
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
