version: 1.0.0
name:
  en: Tilda order to Bitrix24
  ru: Заказ с Tilda в Битрикс24
  pt: Pedido do Tilda no Bitrix24
description:
  en: For each order from your shop’s cart, create a deal in Bitrix24.
  ru: На каждый заказ из корзины магазина создавайте сделку в Битрикс24.
  pt: A cada pedido do carrinho da sua loja, crie um negócio no Bitrix24.
trigger:
  use: tilda.order_placed
steps:
  - name: deal
    use: bitrix24.create_deal
    input:
      title:
        en: Order {{ trigger.order_id }}
        ru: Заказ {{ trigger.order_id }}
        pt: Pedido {{ trigger.order_id }}
      text: |-
        {{ lines(trigger.products) }}
        {{ trigger.delivery }} {{ trigger.delivery_address }}
        {{ trigger.message }}
      utm_source: '{{ trigger.utm_source }}'
      utm_medium: '{{ trigger.utm_medium }}'
      utm_campaign: '{{ trigger.utm_campaign }}'
      utm_content: '{{ trigger.utm_content }}'
      utm_term: '{{ trigger.utm_term }}'
