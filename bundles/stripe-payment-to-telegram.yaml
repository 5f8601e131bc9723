version: 1.0.0
name:
  en: Stripe payment to Telegram
  ru: Оплата через Stripe в Telegram
  pt: Pagamento do Stripe no Telegram
description:
  en: For each successful payment, post a message in your Telegram chat.
  ru: На каждый успешный платёж отправляйте сообщение в чат Telegram.
  pt: A cada pagamento aprovado, publique uma mensagem no seu chat do Telegram.
trigger:
  use: stripe.payment_succeeded
steps:
  - name: notify
    use: telegram.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          <b>{{ trigger.test ? "[TEST] " : "" }}Payment received: {{ formatMoney(trigger.amount, trigger.currency) }}</b>
          {{ trigger.description }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          Payment: {{ trigger.id }}
        ru: |-
          <b>{{ trigger.test ? "[ТЕСТ] " : "" }}Получена оплата: {{ formatMoney(trigger.amount, trigger.currency) }}</b>
          {{ trigger.description }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          Платёж: {{ trigger.id }}
        pt: |-
          <b>{{ trigger.test ? "[TESTE] " : "" }}Pagamento recebido: {{ formatMoney(trigger.amount, trigger.currency) }}</b>
          {{ trigger.description }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          Pagamento: {{ trigger.id }}
