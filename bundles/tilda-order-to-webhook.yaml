version: 1.0.0
name:
  en: Tilda order to your own system
  ru: Заказ с Tilda в вашу систему
  pt: Pedido do Tilda no seu sistema
description:
  en: Pass each order from your shop to your stock or accounting system as JSON.
  ru: Передавайте каждый заказ из магазина в складскую или учётную систему в JSON.
  pt: Repasse cada pedido da loja ao seu sistema de estoque ou contabilidade em JSON.
trigger:
  use: tilda.order_placed
steps:
  - name: forward
    use: webhook.send
    input:
      body: "{{ trigger }}"
