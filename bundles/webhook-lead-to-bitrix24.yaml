version: 1.0.0
name:
  en: Lead from any website to Bitrix24
  ru: Заявка с любого сайта в Битрикс24
  pt: Contato de qualquer site no Bitrix24
description:
  en: For each webhook with the fields name, phone, email and message, create a lead in Bitrix24 CRM.
  ru: На каждый вебхук с полями name, phone, email и message создавайте лид в CRM Битрикс24.
  pt: A cada webhook com os campos name, phone, email e message, crie um lead no CRM Bitrix24.
trigger:
  use: webhook.received
steps:
  - name: lead
    use: bitrix24.create_lead
    input:
      name: '{{ trigger.name }}'
      phone: '{{ trigger.phone }}'
      email: '{{ trigger.email }}'
      text: '{{ trigger.message }}'
