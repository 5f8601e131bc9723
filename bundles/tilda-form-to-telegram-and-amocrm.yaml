version: 1.0.0
name:
  en: Tilda form to Telegram and amoCRM
  ru: Заявка с Tilda в Telegram и amoCRM
  pt: Formulário do Tilda no Telegram e amoCRM
description:
  en: For each new lead from your form, post a message in your Telegram chat and create a deal in amoCRM.
  ru: На каждую новую заявку из формы отправляйте сообщение в чат Telegram и создавайте сделку в amoCRM.
  pt: A cada novo contato do seu formulário, publique uma mensagem no seu chat do Telegram e crie um negócio no amoCRM.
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
  - name: deal
    use: amocrm.create_deal
    input:
      utm_source: '{{ trigger.utm_source }}'
      utm_medium: '{{ trigger.utm_medium }}'
      utm_campaign: '{{ trigger.utm_campaign }}'
      utm_content: '{{ trigger.utm_content }}'
      utm_term: '{{ trigger.utm_term }}'
