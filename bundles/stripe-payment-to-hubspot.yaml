version: 1.0.0
name:
  en: Stripe payment to HubSpot
  ru: Оплата через Stripe в HubSpot
  pt: Pagamento do Stripe no HubSpot
description:
  en: For each successful payment, create a deal in HubSpot.
  ru: На каждый успешный платёж создавайте сделку в HubSpot.
  pt: A cada pagamento aprovado, crie um negócio no HubSpot.
trigger:
  use: stripe.payment_succeeded
steps:
  - name: deal
    use: hubspot.create_deal
    input:
      title:
        en: '{{ trigger.test ? "[TEST] " : "" }}Payment {{ trigger.order_id ?? trigger.id }}'
        ru: '{{ trigger.test ? "[ТЕСТ] " : "" }}Оплата {{ trigger.order_id ?? trigger.id }}'
        pt: '{{ trigger.test ? "[TESTE] " : "" }}Pagamento {{ trigger.order_id ?? trigger.id }}'
