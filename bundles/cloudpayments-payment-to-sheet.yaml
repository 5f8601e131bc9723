version: 1.0.0
name:
  en: CloudPayments payment to Google Sheets
  ru: Оплата через CloudPayments в Google Таблицу
  pt: Pagamento do CloudPayments no Google Planilhas
description:
  en: For each successful payment, add a row to a spreadsheet (with the columns Date, Amount, Name, Phone and Comment).
  ru: На каждый успешный платёж добавляйте строку в таблицу (со столбцами Дата, Сумма, Имя, Телефон и Комментарий).
  pt: A cada pagamento aprovado, adicione uma linha à planilha (com as colunas Data, Valor, Nome, Telefone e Comentário).
trigger:
  use: cloudpayments.payment_succeeded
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
