version: 1.0.0
name:
  en: Tally form to Slack
  ru: Заявка с Tally в Slack
  pt: Formulário do Tally no Slack
description:
  en: For each new lead from your form, post a message in your Slack chat.
  ru: На каждую новую заявку из формы отправляйте сообщение в чат Slack.
  pt: A cada novo contato do seu formulário, publique uma mensagem no seu chat do Slack.
trigger:
  use: tally.form_submitted
steps:
  - name: notify
    use: slack.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          New lead
          Name: {{ trigger.name }}
          Phone: {{ trigger.phone }}
          E-mail: {{ trigger.email }}
          {{ trigger.message }}
        ru: |-
          Новая заявка
          Имя: {{ trigger.name }}
          Телефон: {{ trigger.phone }}
          Почта: {{ trigger.email }}
          {{ trigger.message }}
        pt: |-
          Novo contato
          Nome: {{ trigger.name }}
          Telefone: {{ trigger.phone }}
          E-mail: {{ trigger.email }}
          {{ trigger.message }}
