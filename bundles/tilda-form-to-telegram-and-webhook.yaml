version: 1.0.0
name:
  en: Tilda form to Telegram and your system
  ru: Заявка с Tilda в Telegram и вашу систему
  pt: Formulário do Tilda no Telegram e no seu sistema
description:
  en: Announce each lead in a chat and pass it to your server. Neither waits for the other.
  ru: Сообщайте о каждой заявке в чат и передавайте её на свой сервер. Одно не ждёт другого.
  pt: Anuncie cada contato no chat e repasse-o ao seu servidor. Um não espera pelo outro.
trigger:
  use: tilda.form_submitted
steps:
  - name: notify
    use: telegram.send_message
    resend_when_unsure: true
    input:
      text:
        en: |-
          <b>New lead</b>
          Name: {{ trigger.name }}
          Phone: {{ trigger.phone }}
          E-mail: {{ trigger.email }}
          {{ trigger.message }}
        ru: |-
          <b>Новая заявка</b>
          Имя: {{ trigger.name }}
          Телефон: {{ trigger.phone }}
          Почта: {{ trigger.email }}
          {{ trigger.message }}
        pt: |-
          <b>Novo contato</b>
          Nome: {{ trigger.name }}
          Telefone: {{ trigger.phone }}
          E-mail: {{ trigger.email }}
          {{ trigger.message }}
  - name: forward
    use: webhook.send
    input:
      body: "{{ trigger }}"
