version: 1.0.0
name:
  en: Tilda order to Telegram
  ru: Заказ с Tilda в Telegram
  pt: Pedido do Tilda no Telegram
description:
  en: Tell your team about each order in your shop, with its products and total.
  ru: Сообщайте команде о каждом заказе в магазине, с товарами и суммой.
  pt: Avise a equipe sobre cada pedido da loja, com os produtos e o total.
trigger:
  use: tilda.order_placed
steps:
  - name: notify
    use: telegram.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          <b>New order {{ trigger.order_id }}</b>
          {{ join(map(trigger.products, .name + " × " + .quantity), "\n") }}
          Total: {{ trigger.amount }}
          {{ trigger.name }} {{ trigger.phone }}
        ru: |-
          <b>Новый заказ {{ trigger.order_id }}</b>
          {{ join(map(trigger.products, .name + " × " + .quantity), "\n") }}
          Итого: {{ trigger.amount }}
          {{ trigger.name }} {{ trigger.phone }}
        pt: |-
          <b>Novo pedido {{ trigger.order_id }}</b>
          {{ join(map(trigger.products, .name + " × " + .quantity), "\n") }}
          Total: {{ trigger.amount }}
          {{ trigger.name }} {{ trigger.phone }}
