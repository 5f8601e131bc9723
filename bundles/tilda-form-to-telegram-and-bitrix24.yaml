version: 1.0.0
name:
  en: Tilda form to Telegram and Bitrix24
  ru: Заявка с Tilda в Telegram и Битрикс24
  pt: Formulário do Tilda no Telegram e Bitrix24
description:
  en: For each new lead from your form, post a message in your Telegram chat and create a deal in Bitrix24 CRM.
  ru: На каждую новую заявку из формы отправляйте сообщение в чат Telegram и создавайте сделку в CRM Битрикс24.
  pt: A cada novo contato do seu formulário, publique uma mensagem no seu chat do Telegram e crie um negócio no CRM Bitrix24.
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
    use: bitrix24.create_deal
    input:
      utm_source: '{{ trigger.utm_source }}'
      utm_medium: '{{ trigger.utm_medium }}'
      utm_campaign: '{{ trigger.utm_campaign }}'
      utm_content: '{{ trigger.utm_content }}'
      utm_term: '{{ trigger.utm_term }}'
