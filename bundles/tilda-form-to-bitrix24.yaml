version: 1.0.0
name:
  en: Tilda form to Bitrix24
  ru: Заявка с Tilda в Битрикс24
  pt: Formulário do Tilda no Bitrix24
description:
  en: For each new lead from your form, create a lead in Bitrix24 CRM.
  ru: На каждую новую заявку из формы создавайте лид в CRM Битрикс24.
  pt: A cada novo contato do seu formulário, crie um lead no CRM Bitrix24.
trigger:
  use: tilda.form_submitted
steps:
  - name: lead
    use: bitrix24.create_lead
    input:
      utm_source: '{{ trigger.utm_source }}'
      utm_medium: '{{ trigger.utm_medium }}'
      utm_campaign: '{{ trigger.utm_campaign }}'
      utm_content: '{{ trigger.utm_content }}'
      utm_term: '{{ trigger.utm_term }}'
