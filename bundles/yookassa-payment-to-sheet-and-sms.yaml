version: 1.0.0
name:
  en: YooKassa payment to Google Sheets and SMS
  ru: Оплата через ЮKassa в Google Таблицу и SMS
  pt: Pagamento do YooKassa no Google Planilhas e por SMS
description:
  en: For each successful payment, add a row to a spreadsheet (with the columns Date, Amount, Name, Phone and Comment) and thank the customer by SMS if there is a phone number.
  ru: На каждый успешный платёж добавляйте строку в таблицу (со столбцами Дата, Сумма, Имя, Телефон и Комментарий) и благодарите клиента по SMS, если известен телефон.
  pt: A cada pagamento aprovado, adicione uma linha à planilha (com as colunas Data, Valor, Nome, Telefone e Comentário) e agradeça ao cliente por SMS, se houver telefone.
trigger:
  use: yookassa.payment_succeeded
steps:
  - name: row
    use: google-sheets.append_row
    input:
      values:
        en:
          Date: '{{ formatDateTime(trigger.paid_at) }}'
          Amount: '{{ number(trigger.amount) }}'
          Name: '{{ trigger.name }}'
          Phone: '{{ trigger.phone }}'
          Comment: '{{ trigger.test ? "[TEST] " : "" }}{{ trigger.description ?? trigger.id }}'
        ru:
          Дата: '{{ formatDateTime(trigger.paid_at) }}'
          Сумма: '{{ number(trigger.amount) }}'
          Имя: '{{ trigger.name }}'
          Телефон: '{{ trigger.phone }}'
          Комментарий: '{{ trigger.test ? "[ТЕСТ] " : "" }}{{ trigger.description ?? trigger.id }}'
        pt:
          Data: '{{ formatDateTime(trigger.paid_at) }}'
          Valor: '{{ number(trigger.amount) }}'
          Nome: '{{ trigger.name }}'
          Telefone: '{{ trigger.phone }}'
          Comentário: '{{ trigger.test ? "[TESTE] " : "" }}{{ trigger.description ?? trigger.id }}'
  - name: sms
    use: smsru.send
    if: trigger.phone != ""
    input:
      phone: '{{ trigger.phone }}'
      text:
        en: '{{ trigger.test ? "[TEST] " : "" }}We have received your payment of {{ formatMoney(trigger.amount, trigger.currency) }}. Thank you!'
        ru: '{{ trigger.test ? "[ТЕСТ] " : "" }}Оплата {{ formatMoney(trigger.amount, trigger.currency) }} получена. Спасибо!'
        pt: '{{ trigger.test ? "[TESTE] " : "" }}Recebemos seu pagamento de {{ formatMoney(trigger.amount, trigger.currency) }}. Obrigado!'
