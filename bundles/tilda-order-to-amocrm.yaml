version: 1.0.0
name:
  en: Tilda order to amoCRM
  ru: Заказ с Tilda в amoCRM
  pt: Pedido do Tilda no amoCRM
description:
  en: For each order from your shop’s cart, create a deal in amoCRM.
  ru: На каждый заказ из корзины магазина создавайте сделку в amoCRM.
  pt: A cada pedido do carrinho da sua loja, crie um negócio no amoCRM.
trigger:
  use: tilda.order_placed
steps:
  - name: deal
    use: amocrm.create_deal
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
