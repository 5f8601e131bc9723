version: 1.0.0
name:
  en: Tilda form to WhatsApp
  ru: Заявка с Tilda в WhatsApp
  pt: Formulário do Tilda no WhatsApp
description:
  en: For each new lead from your form, send the customer your approved WhatsApp template (one without variables).
  ru: На каждую новую заявку из формы отправляйте клиенту одобренный шаблон WhatsApp (без переменных).
  pt: A cada novo contato do seu formulário, envie ao cliente seu modelo aprovado do WhatsApp (sem variáveis).
trigger:
  use: tilda.form_submitted
steps:
  - name: greet
    use: whatsapp.send_template
    if: trigger.phone != ""
    input:
      phone: '{{ trigger.phone }}'
