version: 1.0.0
name:
  en: CloudPayments payment to amoCRM
  ru: Оплата через CloudPayments в amoCRM
  pt: Pagamento do CloudPayments no amoCRM
description:
  en: For each successful payment, create a deal in amoCRM.
  ru: На каждый успешный платёж создавайте сделку в amoCRM.
  pt: A cada pagamento aprovado, crie um negócio no amoCRM.
trigger:
  use: cloudpayments.payment_succeeded
steps:
  - name: deal
    use: amocrm.create_deal
    input:
      title:
        en: '{{ trigger.test ? "[TEST] " : "" }}Payment {{ trigger.order_id ?? trigger.id }}'
        ru: '{{ trigger.test ? "[ТЕСТ] " : "" }}Оплата {{ trigger.order_id ?? trigger.id }}'
        pt: '{{ trigger.test ? "[TESTE] " : "" }}Pagamento {{ trigger.order_id ?? trigger.id }}'
