version: 1.0.0
name:
  en: YooKassa payment to Bitrix24
  ru: Оплата через ЮKassa в Битрикс24
  pt: Pagamento do YooKassa no Bitrix24
description:
  en: For each successful payment, create a deal in Bitrix24.
  ru: На каждый успешный платёж создавайте сделку в Битрикс24.
  pt: A cada pagamento aprovado, crie um negócio no Bitrix24.
trigger:
  use: yookassa.payment_succeeded
steps:
  - name: deal
    use: bitrix24.create_deal
    input:
      title:
        en: '{{ trigger.test ? "[TEST] " : "" }}Payment {{ trigger.order_id ?? trigger.id }}'
        ru: '{{ trigger.test ? "[ТЕСТ] " : "" }}Оплата {{ trigger.order_id ?? trigger.id }}'
        pt: '{{ trigger.test ? "[TESTE] " : "" }}Pagamento {{ trigger.order_id ?? trigger.id }}'
      currency: '{{ trigger.currency }}'
