<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cavalcade-record">
    <comment>Cavalcade game record</comment>
    <comment xml:lang="fr">Partie de Cavalcade</comment>
    <comment xml:lang="vi">Ván cờ Cavalcade</comment>
    <icon name="cavalcade"/>
    <glob pattern="*.cavalcade"/>
    <magic>
      <match type="string" offset="0" value="cavalcade record"/>
    </magic>
  </mime-type>
</mime-info>
