version: 1.0.0
name:
  en: Stripe refund to Slack
  ru: Возврат через Stripe в Slack
  pt: Reembolso do Stripe no Slack
description:
  en: For each refund, post a message in your Slack chat.
  ru: На каждый возврат денег отправляйте сообщение в чат Slack.
  pt: A cada reembolso, publique uma mensagem no seu chat do Slack.
trigger:
  use: stripe.refund_succeeded
steps:
  - name: notify
    use: slack.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          {{ trigger.test ? "[TEST] " : "" }}Refund made: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ trigger.description }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          Payment: {{ trigger.payment_id }}
        ru: |-
          {{ trigger.test ? "[ТЕСТ] " : "" }}Возврат: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ trigger.description }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          Платёж: {{ trigger.payment_id }}
        pt: |-
          {{ trigger.test ? "[TESTE] " : "" }}Reembolso feito: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ trigger.description }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          Pagamento: {{ trigger.payment_id }}
