version: 1.0.0
name:
  en: Bitrix24 deal stage change to Telegram
  ru: Смена этапа сделки Битрикс24 в Telegram
  pt: Mudança de etapa de negócio do Bitrix24 no Telegram
description:
  en: When a deal moves to another stage, post a message in your Telegram chat.
  ru: Когда сделка переходит на другой этап, отправляйте сообщение в чат Telegram.
  pt: Quando um negócio muda de etapa, publique uma mensagem no seu chat do Telegram.
trigger:
  use: bitrix24.deal_stage_changed
steps:
  - name: notify
    use: telegram.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          <b>Deal moved: {{ trigger.title }}</b>
          Stage: {{ trigger.stage }}
          Amount: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          {{ trigger.url }}
        ru: |-
          <b>Сделка сменила этап: {{ trigger.title }}</b>
          Этап: {{ trigger.stage }}
          Сумма: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          {{ trigger.url }}
        pt: |-
          <b>Negócio movido: {{ trigger.title }}</b>
          Etapa: {{ trigger.stage }}
          Valor: {{ formatMoney(trigger.amount, trigger.currency) }}
          {{ join([trigger.name, trigger.phone, trigger.email]) }}
          {{ trigger.url }}
