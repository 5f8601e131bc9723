version: 1.0.0
name:
  en: Tilda form to amoCRM
  ru: Заявка с Tilda в amoCRM
  pt: Formulário do Tilda no amoCRM
description:
  en: For each new lead from your form, create a deal in amoCRM.
  ru: На каждую новую заявку из формы создавайте сделку в amoCRM.
  pt: A cada novo contato do seu formulário, crie um negócio no amoCRM.
trigger:
  use: tilda.form_submitted
steps:
  - name: deal
    use: amocrm.create_deal
    input:
      utm_source: '{{ trigger.utm_source }}'
      utm_medium: '{{ trigger.utm_medium }}'
      utm_campaign: '{{ trigger.utm_campaign }}'
      utm_content: '{{ trigger.utm_content }}'
      utm_term: '{{ trigger.utm_term }}'
