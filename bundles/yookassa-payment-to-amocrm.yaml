version: 1.0.0
name:
  en: YooKassa payment to amoCRM
  ru: Оплата через ЮKassa в amoCRM
  pt: Pagamento do YooKassa no amoCRM
description:
  en: For each successful payment, create a deal in amoCRM.
  ru: На каждый успешный платёж создавайте сделку в amoCRM.
  pt: A cada pagamento aprovado, crie um negócio no amoCRM.
trigger:
  use: yookassa.payment_succeeded
steps:
  - name: deal
    use: amocrm.create_deal
    input:
      title:
        en: '{{ trigger.test ? "[TEST] " : "" }}Payment {{ trigger.order_id ?? trigger.id }}'
        ru: '{{ trigger.test ? "[ТЕСТ] " : "" }}Оплата {{ trigger.order_id ?? trigger.id }}'
        pt: '{{ trigger.test ? "[TESTE] " : "" }}Pagamento {{ trigger.order_id ?? trigger.id }}'
