version: 1.0.0
name:
  en: Tilda order to Google Sheets and SMS
  ru: Заказ с Tilda в Google Таблицу и SMS
  pt: Pedido do Tilda no Google Planilhas e por SMS
description:
  en: For each order from your shop’s cart, add a row to a spreadsheet (with the columns Order, Name, Phone, Products and Amount) and thank the customer by SMS if there is a phone number.
  ru: На каждый заказ из корзины магазина добавляйте строку в таблицу (со столбцами Заказ, Имя, Телефон, Товары и Сумма) и благодарите клиента по SMS, если известен телефон.
  pt: A cada pedido do carrinho da sua loja, adicione uma linha à planilha (com as colunas Pedido, Nome, Telefone, Produtos e Valor) e agradeça ao cliente por SMS, se houver telefone.
trigger:
  use: tilda.order_placed
steps:
  - name: row
    use: google-sheets.append_row
    input:
      values:
        en:
          Order: '{{ trigger.order_id }}'
          Name: '{{ trigger.name }}'
          Phone: '{{ trigger.phone }}'
          Products: '{{ lines(trigger.products) }}'
          Amount: '{{ number(trigger.amount) }}'
        ru:
          Заказ: '{{ trigger.order_id }}'
          Имя: '{{ trigger.name }}'
          Телефон: '{{ trigger.phone }}'
          Товары: '{{ lines(trigger.products) }}'
          Сумма: '{{ number(trigger.amount) }}'
        pt:
          Pedido: '{{ trigger.order_id }}'
          Nome: '{{ trigger.name }}'
          Telefone: '{{ trigger.phone }}'
          Produtos: '{{ lines(trigger.products) }}'
          Valor: '{{ number(trigger.amount) }}'
  - name: sms
    use: smsru.send
    if: trigger.phone != ""
    input:
      phone: '{{ trigger.phone }}'
      text:
        en: We have your order {{ trigger.order_id }}. Thank you!
        ru: Заказ {{ trigger.order_id }} принят. Спасибо!
        pt: Recebemos seu pedido {{ trigger.order_id }}. Obrigado!
