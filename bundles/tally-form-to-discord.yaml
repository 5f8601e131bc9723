version: 1.0.0
name:
  en: Tally form to Discord
  ru: Заявка с Tally в Discord
  pt: Formulário do Tally no Discord
description:
  en: For each new lead from your form, post a message in your Discord chat.
  ru: На каждую новую заявку из формы отправляйте сообщение в чат Discord.
  pt: A cada novo contato do seu formulário, publique uma mensagem no seu chat do Discord.
trigger:
  use: tally.form_submitted
steps:
  - name: notify
    use: discord.send_message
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
