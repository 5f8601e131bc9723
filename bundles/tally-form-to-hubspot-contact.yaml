version: 1.0.0
name:
  en: Tally form to HubSpot contacts
  ru: Заявка с Tally в контакты HubSpot
  pt: Formulário do Tally nos contatos do HubSpot
description:
  en: For each new lead from your form, create or update a CRM contact if there is an e-mail address.
  ru: На каждую новую заявку из формы создавайте или обновляйте контакт в CRM, если указана почта.
  pt: A cada novo contato do seu formulário, crie ou atualize um contato no CRM, se houver e-mail.
trigger:
  use: tally.form_submitted
steps:
  - name: contact
    use: hubspot.upsert_contact
    if: trigger.email != ""
