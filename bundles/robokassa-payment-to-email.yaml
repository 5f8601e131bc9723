version: 1.0.0
name:
  en: Robokassa payment to e-mail
  ru: Оплата через Robokassa на почту
  pt: Pagamento do Robokassa por e-mail
description:
  en: For each successful payment, get an e-mail.
  ru: На каждый успешный платёж получайте письмо на почту.
  pt: A cada pagamento aprovado, receba um e-mail.
trigger:
  use: robokassa.payment_succeeded
steps:
  - name: mail
    use: email.send
    input:
      subject:
        en: '{{ trigger.test ? "[TEST] " : "" }}Payment received: {{ formatMoney(trigger.amount, trigger.currency) }}'
        ru: '{{ trigger.test ? "[ТЕСТ] " : "" }}Получена оплата: {{ formatMoney(trigger.amount, trigger.currency) }}'
        pt: '{{ trigger.test ? "[TESTE] " : "" }}Pagamento recebido: {{ formatMoney(trigger.amount, trigger.currency) }}'
      text:
        en: |-
          {{ trigger.description }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          Payment: {{ trigger.id }}
        ru: |-
          {{ trigger.description }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          Платёж: {{ trigger.id }}
        pt: |-
          {{ trigger.description }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          Pagamento: {{ trigger.id }}
