version: 1.0.0
name:
  en: Tally form to HubSpot
  ru: Заявка с Tally в HubSpot
  pt: Formulário do Tally no HubSpot
description:
  en: For each new lead from your form, create a deal in HubSpot.
  ru: На каждую новую заявку из формы создавайте сделку в HubSpot.
  pt: A cada novo contato do seu formulário, crie um negócio no HubSpot.
trigger:
  use: tally.form_submitted
steps:
  - name: deal
    use: hubspot.create_deal
