version: 1.0.0
name:
  en: Stripe payment to Slack
  ru: Оплата через Stripe в Slack
  pt: Pagamento do Stripe no Slack
description:
  en: For each successful payment, post a message in your Slack chat.
  ru: На каждый успешный платёж отправляйте сообщение в чат Slack.
  pt: A cada pagamento aprovado, publique uma mensagem no seu chat do Slack.
trigger:
  use: stripe.payment_succeeded
steps:
  - name: notify
    use: slack.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          {{ trigger.test ? "[TEST] " : "" }}Payment received: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ trigger.description }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          Payment: {{ trigger.id }}
        ru: |-
          {{ trigger.test ? "[ТЕСТ] " : "" }}Получена оплата: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ trigger.description }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          Платёж: {{ trigger.id }}
        pt: |-
          {{ trigger.test ? "[TESTE] " : "" }}Pagamento recebido: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ trigger.description }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          Pagamento: {{ trigger.id }}
